tool_sources += files(
  'backup.c',
  'chain.c',
  'compact.c',
  'cursor_repair.c',
  'recovered_names.c',
  'salvage.c',
  'server_repair.c',
)
