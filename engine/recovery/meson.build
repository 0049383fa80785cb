impure_sources += files(
  'backup.c',
  'chain.c',
  'compact.c',
  'found_names.c',
  'found_notes.c',
  'loose_rows.c',
  'salvage.c',
)
