# A program of its own, as each test is a new process, and SDL takes a while to load.
sdl2_sources = glowfly_logic + test_support + files(
  '../../engine/game.c',
  '../../io/net/fast_clock.c',
  '../../history/store.c',
  '../../replay/tool.c',
  'drawing_test.c',
  'fixture.c',
  'glowfly_rules_test.c',
  'input_test.c',
  'modal_test.c',
  'picture.c',
  'sample_test.c',
  'sound_test.c',
)
sdl2_arguments = [
  '-DGLOWFLY="@0@"'.format(glowfly.full_path()),
  '-DGLOWFLY_TITLE="@0@"'.format(meson.project_build_root() / 'docs/examples/glowfly'),
]
sdl2_depends = [tool, glowfly]
if has_display
  sdl2_sources += files('display.c', 'glowfly_test.c', 'window.c')
  sdl2_arguments += display_arguments
  if has_server and has_online
    sdl2_sources += server_support + files('../../support/values.c', 'glowfly_crash_test.c')
    sdl2_arguments += '-DGLOWFLY_WITH_BUG="@0@"'.format(glowfly_with_bug.full_path())
    sdl2_depends += [glowfly_with_bug, playlogd, playlog_admin]
  endif
endif
if has_speech and has_server and has_online
  sdl2_sources += server_support + files(
    '../../engine/match.c',
    '../../online/support/player.c',
    '../../online/support/probe.c',
    '../../support/values.c',
    '../../voice/sound.c',
    'voice_test.c',
  )
  sdl2_depends += [playlogd, playlog_admin]
endif

sdl2_suites = executable('suites', sdl2_sources,
  c_args: test_arguments + sdl2_arguments,
  link_with: adapters['sdl2']['objects'], dependencies: [test_libraries, sdl2])
test('sdl2', sdl2_suites, depends: sdl2_depends, timeout: 600)
