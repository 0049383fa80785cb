executor_sources = files(
  'cache.c',
  'conformance.c',
  'environment.c',
  'ephemeral.c',
  'executor.c',
  'passwords.c',
  'replay.c',
)
