impure_sources += files(
  'forget.c',
  'merge.c',
)
