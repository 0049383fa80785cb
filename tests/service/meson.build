server_support = files(
  'support/calls.c',
  'support/raw_connection.c',
  'support/proxy.c',
  'support/server.c',
  'support' / system_folder / 'certificate.c',
  'support' / system_folder / 'sockets.c',
  'support' / system_folder / 'tls.c',
)
test_sources += server_support + files('operations/given.c')
test_arguments += [
  '-DSERVER_PATH="@0@/service/playlogd"'.format(linux_build),
  '-DADMIN_PATH="@0@/service/playlog-admin"'.format(linux_build),
]

# The server's own suites.
if is_windows
  subdir_done()
endif
server_support += files('support/posix/limit.c')
test_sources += files('support/posix/limit.c')
test_depends += [playlogd, playlog_admin]
test_libraries += dependency('openssl')
subdir('operations')
subdir('transport')
subdir('tool')
subdir('console')
