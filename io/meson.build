impure_sources += files(
  'background.c',
  'compress.c',
  'digest.c',
  'error.c',
  'file.c',
  'system.c',
)
subdir('files')
subdir('json')
subdir('lan')
if not is_web
  subdir('lmdb')
endif
subdir('log')
subdir('net')
subdir('picture')
subdir('simulation')
subdir('steam')
subdir('system')
