clerk_sources = files(
  'clerk.c',
  'liveness.c',
  'memos.c',
  'outside.c',
  'passwords.c',
  'replay.c',
)
