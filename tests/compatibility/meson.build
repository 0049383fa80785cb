test_sources += files(
  'bundles_test.c',
  'fixtures.c',
  'formats_test.c',
  'recorded_game.c',
  'stores_test.c',
)
if has_server and has_online and not is_windows
  test_sources += files('server_test.c')
endif
