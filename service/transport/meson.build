# These need no network library, so they are fuzzed even where the server is not built.
wire_parsers = static_library('wire_parsers',
  'http/request.c', 'net/address.c', 'net/proxies.c', 'net/proxy_header.c',
  dependencies: internals, build_by_default: false)
wire_parsing = declare_dependency(link_with: wire_parsers)

# A server in a box reads hellos too.
hello_sources = files('realtime/hello.c', 'text.c')

transport_sources = files(
  'connection.c',
  'http/control.c',
  'http/diagnostics.c',
  'http/downloads.c',
  'http/http.c',
  'metrics.c',
  'net/listener.c',
  'net/sources.c',
  'net/stream.c',
  'net/tls.c',
  'realtime/event_channel.c',
  'realtime/relay.c',
  'realtime/websocket.c',
  'server.c',
)
