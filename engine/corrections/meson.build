impure_sources += files(
  'correction.c',
  'joiner.c',
  'merge.c',
)
tool_sources += files('forget.c')
