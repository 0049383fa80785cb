impure_sources += files(
  'correction.c',
  'erased_profiles.c',
  'forget.c',
  'joiner.c',
  'merge.c',
  'person.c',
  'repair.c',
  'successors.c',
)
