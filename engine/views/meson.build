pure_sources += files(
  'achievements.c',
  'block.c',
  'matches.c',
  'page.c',
  'social.c',
)
