test_sources += files(
  'bundle_test.c',
  'corrections_test.c',
  'random_game.c',
  'store.c',
)
