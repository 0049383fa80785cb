impure_sources += files(
  'log_reader.c',
  'history.c',
  'refold.c',
  'sessions.c',
  'maintenance.c',
  'verify.c',
  'walk.c',
)
