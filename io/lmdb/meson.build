impure_sources += files(
  'data_file.c',
  'map.c',
  'page.c',
  'tree_check.c',
)
tool_sources += files(
  'scrub.c',
)
