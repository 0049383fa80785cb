impure_sources += files(
  'append.c',
  'feed.c',
  'frame.c',
  'gamers.c',
  'open.c',
  'pack.c',
  'read.c',
  'snapshot.c',
  'tape.c',
  'transaction.c',
)
