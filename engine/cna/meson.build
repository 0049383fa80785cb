impure_sources += files(
  'claims.c',
  'import.c',
  'import_awards.c',
  'import_boards.c',
  'import_columns.c',
  'import_profiles.c',
  'importer.c',
  'layout.c',
  'report.c',
)
tool_sources += files('export.c')
