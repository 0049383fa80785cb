pure_sources += files(
  'decide.c',
  'pending.c',
  'remote.c',
  'repeats.c',
  'session.c',
  'stats.c',
  'unlock.c',
)
