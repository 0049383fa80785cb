pure_sources += files(
  'decide.c',
  'match/channel.c',
  'match/course.c',
  'match/fold.c',
  'match/judge.c',
  'match/match.c',
  'pending.c',
  'remote.c',
  'repeats.c',
  'session.c',
  'stats.c',
  'unlock.c',
)
