impure_sources += files(
  'data_file.c',
  'map.c',
  'page.c',
  'scrub.c',
  'tree_check.c',
)
