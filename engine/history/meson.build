impure_sources += files(
  'history.c',
  'log_reader.c',
  'maintenance.c',
  'refold.c',
  'refolder.c',
  'sessions.c',
  'walk.c',
)
tool_sources += files(
  'verify.c',
)
