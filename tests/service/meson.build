test_sources += files(
  'support/calls.c',
  'support/certificate.c',
  'support/link.c',
  'support/proxy.c',
  'support/server.c',
  'support/values.c',
)
subdir('operations')
test_arguments += [
  '-DSERVER_PATH="@0@"'.format(playlogd.full_path()),
  '-DADMIN_PATH="@0@"'.format(playlog_admin.full_path()),
]
test_depends += [playlogd, playlog_admin]
test_libraries += dependency('openssl')
subdir('transport')
subdir('tool')
