test_sources += files(
  'achievements_test.c',
  'configuration_test.c',
  'environment_test.c',
  'leaderboards_test.c',
  'roster_test.c',
  'title_test.c',
)
