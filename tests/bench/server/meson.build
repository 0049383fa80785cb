bench_server_sources = files(
  '../../service/support/raw_connection.c',
  '../../service/support/posix/certificate.c',
  '../../service/support/posix/sockets.c',
  '../../service/support/posix/tls.c',
  'accounts.c',
  'commands.c',
  'console.c',
  'load.c',
  'played_store.c',
  'players.c',
  'population.c',
  'servers.c',
  'subjects.c',
  'sync_memory.c',
)
bench_server = declare_dependency(
  sources: bench_server_sources,
  compile_args: ['-DSERVER_PATH="@0@"'.format(playlogd.full_path()),
    '-DGLOWFLY_PATH="@0@/docs/examples/glowfly"'.format(meson.project_source_root()),
    '-DADMIN_PATH="@0@"'.format(playlog_admin.full_path())],
  dependencies: [wire_parsing, service_core, openssl, dependency('libevent_openssl')])
if libpq.found()
  bench_server = declare_dependency(
    sources: files('cluster.c', '../../cluster/support/database.c'),
    compile_args: ['-DHAS_CLUSTER', '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())],
    dependencies: [bench_server, libpq])
endif
if has_online
  bench_server = declare_dependency(
    sources: files('games.c', 'online.c', 'sync.c'),
    compile_args: '-DHAS_ONLINE', dependencies: bench_server)
endif
if has_online and has_voice
  bench_server = declare_dependency(sources: files('voice.c'), dependencies: bench_server)
endif
