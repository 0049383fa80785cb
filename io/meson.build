impure_sources += files(
  'compress.c',
  'digest.c',
  'error.c',
  'file.c',
  'system.c',
)
subdir('files')
subdir('json')
subdir('lan')
subdir('lmdb')
subdir('log')
subdir('net')
subdir('picture')
subdir('simulation')
subdir('steam')
subdir('system')
