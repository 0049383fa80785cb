impure_sources += files(
  'data_file.c',
  'map.c',
  'page.c',
  'scrub.c',
  'survey.c',
)
