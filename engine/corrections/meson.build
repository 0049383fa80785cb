impure_sources += files(
  'correction.c',
  'forget.c',
  'joiner.c',
  'merge.c',
  'person.c',
)
