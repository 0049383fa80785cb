tool_sources += files(
  'correction.c',
  'forget.c',
  'merge.c',
)
