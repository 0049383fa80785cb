node_sources = files('node.c')

libpq = dependency('libpq', version: '>= 12', required: get_option('postgres').disable_auto_if(
  get_option('server').disabled() or meson.is_subproject() or host_machine.system() == 'windows'))
cluster_sources = not libpq.found() ? files('absent.c') : files(
  'append.c',
  'cluster.c',
  'conninfo.c',
  'join.c',
  'lease.c',
  'postgres.c',
  'records.c',
  'rewrite.c',
  'scrub.c',
)
