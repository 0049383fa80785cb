subdir('rules')
subdir('wire')
subdir('index')
subdir('executor')
subdir('cluster')
subdir('queue')
subdir('links')
subdir('restore')
subdir('corrections')
subdir('uploads')
subdir('box')
subdir('admin')
subdir('transport')
subdir('console')
subdir('daemon')

# These need no network, and the tool works on a server's store with them. The rules are apart, so
# that a test can check what they import.
rules = static_library('rules', rule_sources, dependencies: internals)
executor = static_library('executor', wire_sources, index_sources, executor_sources, queue_sources,
  node_sources, message_sources, correction_sources, upload_sources,
  restore_sources, box_sources, hello_sources, admin_sources, dependencies: internals)
service_core = declare_dependency(link_with: [executor, rules], dependencies: internals)

server = get_option('server').disable_auto_if(
  meson.is_subproject() or not is_linux)
event_loop = dependency('libevent_core', version: '>= 2.1', required: server)
http_library = dependency('libevent_extra', version: '>= 2.1', required: server)
tls_events = dependency('libevent_openssl', version: '>= 2.1', required: server)
openssl = dependency('openssl', version: '>= 3', required: server)
wslay = compiler.find_library('wslay', has_headers: 'wslay/wslay.h', required: server)
foreach library : [event_loop, http_library, tls_events, openssl, wslay]
  if not library.found()
    subdir_done()
  endif
endforeach

transport_libraries = [wire_parsing, service_core, event_loop, http_library, tls_events, openssl, wslay,
  libpq]
transport = static_library('transport', transport_sources, console_sources, daemon_sources,
  cluster_sources, link_sources, dependencies: transport_libraries)

playlogd = executable('playlogd',
  link_whole: transport, dependencies: transport_libraries, install: true)
playlog_admin = executable('playlog-admin', 'admin/main.c',
  dependencies: service_core, install: true)
configure_file(input: 'playlogd.service.in', output: 'playlogd.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system', install_tag: 'runtime')
