test_sources += files(
  'game.c',
  'gamers_test.c',
)
