impure_sources += files(
  'merge.c',
)
