test_sources += files(
  'glowfly_player.c',
  'journey_test.c',
)
