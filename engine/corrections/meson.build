impure_sources += files(
  'correction.c',
  'forget.c',
)
tool_sources += files('merge.c')
