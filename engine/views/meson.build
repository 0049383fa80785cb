pure_sources += files(
  'account.c',
  'achievements.c',
  'avatars.c',
  'block.c',
  'local_progress.c',
  'matches.c',
  'page.c',
  'social.c',
)
