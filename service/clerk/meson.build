clerk_sources = files(
  'clerk.c',
  'conformance.c',
  'liveness.c',
  'memos.c',
  'outside.c',
  'passwords.c',
  'replay.c',
)
