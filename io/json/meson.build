impure_sources += files(
  'column_json.c',
  'event_json.c',
  'number.c',
  'reader.c',
  'scan.c',
  'stat_json.c',
  'writer.c',
)
