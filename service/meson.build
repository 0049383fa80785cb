# Each folder adds to these. Pure code is listed apart, so that a test can check what it imports.
service_pure_sources = []
service_sources = []

subdir('transport')
subdir('daemon')

server = get_option('server').disable_auto_if(
  meson.is_subproject() or host_machine.system() == 'windows')
event_loop = dependency('libevent_core', version: '>= 2.1', required: server)
openssl = dependency('openssl', version: '>= 3', required: server)
wslay = compiler.find_library('wslay', has_headers: 'wslay/wslay.h', required: server)
if not event_loop.found() or not openssl.found() or not wslay.found()
  subdir_done()
endif

transport_libraries = [internals, event_loop, openssl, wslay]
transport = static_library('transport', transport_sources, daemon_sources,
  dependencies: transport_libraries)

# The transport links only with a desk.
if service_sources.length() > 0
  playlogd = executable('playlogd', service_pure_sources, service_sources,
    link_whole: transport, dependencies: transport_libraries, install: true)
endif
