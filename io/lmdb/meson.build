impure_sources += files(
  'data_file.c',
  'page.c',
  'scrub.c',
  'survey.c',
)
