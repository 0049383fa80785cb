wire_sources = files(
  'entries.c',
  'envelope.c',
  'intake.c',
)
