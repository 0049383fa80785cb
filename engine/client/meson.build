impure_sources += files(
  'achievements.c',
  'callbacks.c',
  'calls.c',
  'dispatch.c',
  'explain.c',
  'gamers.c',
  'leaderboards.c',
  'open.c',
  'operations.c',
  'title.c',
)
