pure_sources += files(
  'achievements.c',
  'block.c',
  'page.c',
  'social.c',
)
