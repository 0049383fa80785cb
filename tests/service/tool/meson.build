test_sources += files(
  'explanations_test.c',
  'corrections_test.c',
  'operator.c',
  'provision_test.c',
  'refold_test.c',
  'restore_test.c',
  'store_test.c',
)
