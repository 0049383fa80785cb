test_sources += files(
  'awards_test.c',
  'batches_test.c',
  'faults_test.c',
  'release_one_test.c',
)
