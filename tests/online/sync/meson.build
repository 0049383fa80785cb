test_sources += files(
  'boards_test.c',
  'bringing_test.c',
  'copies_test.c',
  'local_profiles_test.c',
  'machines.c',
  'recovery_test.c',
  'renames_test.c',
  'stats_test.c',
  'times_test.c',
)
if has_pictures
  test_sources += files('shipped_test.c')
endif
