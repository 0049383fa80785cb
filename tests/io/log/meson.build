test_sources += files(
  'log_test.c',
  'tape_test.c',
)
