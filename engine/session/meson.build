pure_sources += files(
  'decide.c',
  'pending.c',
  'repeats.c',
  'session.c',
  'stats.c',
  'unlock.c',
)
