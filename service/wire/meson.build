wire_sources = files(
  'argument_reader.c',
  'entries.c',
  'envelope.c',
  'facts.c',
)
