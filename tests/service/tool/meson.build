test_sources += files(
  'corrections_test.c',
  'modes_test.c',
  'operator.c',
  'store_test.c',
)
