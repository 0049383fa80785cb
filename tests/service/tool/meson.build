test_sources += files(
  'corrections_test.c',
  'operator.c',
  'provision_test.c',
  'store_test.c',
)
