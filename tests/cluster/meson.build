test_sources += files(
  '../../service/links/tls.c',
  'forwarding_test.c',
  'links_test.c',
  'log_test.c',
  'outage_test.c',
  'relay_test.c',
  'support/database.c',
  'support/nodes.c',
  'tools_test.c',
)
test_libraries += libpq
if has_online
  subdir('checker')
endif
