impure_sources += files(
  'dates.c',
  'history.c',
  'log_reader.c',
  'maintenance.c',
  'refold.c',
  'refolder.c',
  'sessions.c',
  'timeline.c',
  'walk.c',
)
tool_sources += files(
  'verify.c',
)
