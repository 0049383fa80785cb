impure_sources += files(
  'follower.c',
  'history.c',
  'recording.c',
  'replay.c',
  'sessions.c',
  'upkeep.c',
  'verify.c',
  'walk.c',
)
