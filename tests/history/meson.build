test_sources += files(
  'bundle_test.c',
  'checkpoint_test.c',
  'clocks_test.c',
  'corrections_test.c',
  'format_test.c',
  'investigation_test.c',
  'namesakes_test.c',
  'random_game.c',
  'store.c',
  'strangers_test.c',
)
if not is_windows
  test_sources += files('minimize_test.c', 'walkthrough_test.c')
  test_sources += files('../../replay/reports/minimizer.c')
endif
test_arguments += '-DDIG_PATH="@0@"'.format(dig.full_path())
test_depends += [dig, dig_with_bug]
