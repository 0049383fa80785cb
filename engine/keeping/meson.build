impure_sources += files(
  'backup.c',
  'chain.c',
  'compact.c',
  'found_names.c',
  'found_notes.c',
  'salvage.c',
)
