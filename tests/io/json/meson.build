test_sources += files(
  'event_json_test.c',
  'number_test.c',
  'reader_test.c',
  'writer_test.c',
)
