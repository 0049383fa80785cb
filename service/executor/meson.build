executor_sources = files(
  'adoption.c',
  'cache.c',
  'conformance.c',
  'earlier_replies.c',
  'environment.c',
  'ephemeral.c',
  'executor.c',
  'logins.c',
  'name_rules.c',
  'passwords.c',
  'replay.c',
  'turn.c',
)
