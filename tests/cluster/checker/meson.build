cluster_checker = executable('checker',
  'caller.c',
  'clients.c',
  'faults.c',
  'games.c',
  'ledger.c',
  'machines.c',
  'main.c',
  'monitor.c',
  'network.c',
  'programs.c',
  'run.c',
  'schedule.c',
  '../support/database.c',
  '../../service/support/raw_connection.c',
  '../../service/support/posix/certificate.c',
  '../../service/support/posix/sockets.c',
  '../../service/support/posix/tls.c',
  c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  dependencies: [internals, libpq, dependency('openssl')],
  override_options: ['optimization=0'])

test_sources += files('checker_test.c')
test_arguments += '-DCHECKER_PATH="@0@"'.format(cluster_checker.full_path())
test_depends += cluster_checker
