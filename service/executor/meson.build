clerk_sources = files(
  'executor.c',
  'conformance.c',
  'liveness.c',
  'memos.c',
  'outside.c',
  'passwords.c',
  'replay.c',
)
