test_sources += files('fast_clock.c', 'relay_frame_test.c')
if not has_online or not has_server
  subdir_done()
endif

test_sources += files(
  'accounts_test.c',
  'fetch_test.c',
  'given_connection.c',
  'handshake_test.c',
  'processes_test.c',
  'realtime_test.c',
  'sealed_files.c',
  'transport_test.c',
)
caller = executable('caller', 'caller.c', dependencies: internals)
test_depends += caller
test_arguments += '-DCALLER_PATH="@0@"'.format(caller.full_path())

if is_windows
  subdir_done()
endif
test_sources += files('crowd_test.c', 'lookup_test.c', 'trust_test.c')
nginx = find_program('nginx', '/usr/sbin/nginx', required: false)
if nginx.found()
  test_sources += files('nginx_test.c')
  test_arguments += '-DNGINX_PATH="@0@"'.format(nginx.full_path())
endif
keyring_daemon = find_program('gnome-keyring-daemon', required: false)
bus_runner = find_program('dbus-run-session', required: false)
if secret.found() and keyring_daemon.found() and bus_runner.found()
  test_arguments += [
    '-DKEYRING_DAEMON_PATH="@0@"'.format(keyring_daemon.full_path()),
    '-DBUS_RUNNER_PATH="@0@"'.format(bus_runner.full_path()),
  ]
endif
