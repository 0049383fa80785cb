impure_sources += files(
  'follower.c',
  'history.c',
  'refold.c',
  'sessions.c',
  'upkeep.c',
  'verify.c',
  'walk.c',
)
