test_sources += files(
  'log_test.c',
  'support/database.c',
  'support/nodes.c',
)
test_libraries += libpq
