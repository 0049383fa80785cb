test_sources += files(
  'bundles_test.c',
  'fixtures.c',
  'formats_test.c',
  'processors_test.c',
  'recorded_game.c',
  'stores_test.c',
  'word_size_test.c',
)
if has_server and has_online and not is_windows
  test_sources += files('server_test.c')
endif
test_arguments += [
  '-DSEEDED_SESSIONS="@0@"'.format(seeded_sessions.full_path()),
  '-DREFERENCE_BUILD="@0@"'.format(meson.get_external_property('linux_build', linux_build)),
]
test_depends += seeded_sessions
