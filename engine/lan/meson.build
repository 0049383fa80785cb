impure_sources += files(
  'directory.c',
  'host.c',
  'lan.c',
  'member.c',
  'request.c',
  'rows.c',
  'wire.c',
)
