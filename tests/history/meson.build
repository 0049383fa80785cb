test_sources += files(
  'bundle_test.c',
  'corrections_test.c',
  'format_test.c',
  'investigation_test.c',
  'random_game.c',
  'store.c',
  'walkthrough_test.c',
)
test_arguments += '-DDIG_PATH="@0@"'.format(dig.full_path())
test_depends += [dig, dig_with_bug]
