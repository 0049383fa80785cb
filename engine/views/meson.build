pure_sources += files(
  'achievements.c',
  'block.c',
  'local_progress.c',
  'matches.c',
  'page.c',
  'social.c',
)
