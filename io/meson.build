impure_sources += files(
  'error.c',
  'file.c',
  'system.c',
)
subdir('files')
subdir('json')
subdir('log')
