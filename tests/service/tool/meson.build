test_sources += files(
  'advice_test.c',
  'corrections_test.c',
  'operator.c',
  'provision_test.c',
  'store_test.c',
)
