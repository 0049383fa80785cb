pure_sources += files(
  'bytes.c',
  'calendar.c',
  'codec.c',
  'columns.c',
  'commit.c',
  'event.c',
  'presence.c',
  'roster.c',
  'tables/index.c',
  'tables/ledger.c',
  'tables/names.c',
  'vocabulary.c',
)
