test_sources += files(
  'addresses_test.c',
  'capacity_test.c',
  'channel_test.c',
  'daemon_test.c',
  'diagnostics_test.c',
  'download_test.c',
  'http_test.c',
  'machines.c',
  'probes.c',
  'relay_test.c',
  'tls_test.c',
)
