test_sources += files(
  'log_test.c',
  'replica_test.c',
  'tape_test.c',
)
