wire_sources = files(
  'argument_reader.c',
  'codes.c',
  'entries.c',
  'envelope.c',
  'facts.c',
  'id_token.c',
  'sealing.c',
)
