test_sources += files(
  'abandoned_callbacks_test.c',
  'achievements_test.c',
  'channel_test.c',
  'crash.c',
  'crashes_test.c',
  'examples_test.c',
  'game.c',
  'gamers_test.c',
  'held_ratings_test.c',
  'leaderboards_test.c',
  'match.c',
  'matches_test.c',
  'names_test.c',
  'opening_test.c',
  'operations_test.c',
  'paging_test.c',
  'refold_test.c',
  'renames_test.c',
  'replay_test.c',
  'sharing_test.c',
  'stats_test.c',
  'traffic.c',
  'traffic_test.c',
)
if not is_windows
  test_sources += files('changed_files_test.c', 'failed_writes_test.c', 'no_threads_test.c')
endif
test_arguments += [
  '-DFIRST_ACHIEVEMENT="@0@"'.format(first_achievement.full_path()),
  '-DBEST_LAP="@0@"'.format(best_lap.full_path()),
]
test_depends += [first_achievement, best_lap]
