test_sources += files(
  'explanations_test.c',
  'corrections_test.c',
  'import_test.c',
  'moderation_test.c',
  'operator.c',
  'provision_test.c',
  'refold_test.c',
  'restore_test.c',
  'store_test.c',
)
if not is_windows
  test_sources += files('index_test.c')
endif
