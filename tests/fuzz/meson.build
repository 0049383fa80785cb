test_sources += [files('conformance_test.c', 'targets_test.c'), fuzz_target_sources]
test_libraries += fuzz_target_libraries

# `playlog fuzz`, on a game of the tests' own and on the examples
quirky_game = executable('quirky', 'quirky.c', dependencies: playlog)
test_sources += files('command_test.c', 'planted_test.c')
test_depends += [quirky_game, planted_games]
test_arguments += [
  '-DQUIRKY_GAME="@0@"'.format(quirky_game.full_path()),
  '-DPLANTED_GAMES="@0@"'.format(meson.project_build_root() / 'fuzz' / 'games'),
  '-DCAN_SANITIZE=@0@'.format(can_sanitize.to_int()),
]
if has_example_game
  test_arguments += '-DSOUND_GLOWFLY="@0@"'.format(glowfly.full_path())
  test_depends += glowfly
endif
