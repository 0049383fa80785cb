restore_sources = files(
  'carry_accounts.c',
  'carry_moderation.c',
  'carry_over.c',
  'carry_progress.c',
  'divergence.c',
  'restore.c',
)
