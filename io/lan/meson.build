impure_sources += files('address.c', 'isolated.c')
lan_wire_sources = files('discovery.c', 'envelope.c') # They are fuzzed even without ENet.

enet = dependency('libenet', version: '>= 1.3.14', include_type: 'system', required: get_option('lan'))
has_lan = enet.found()
summary('SystemLink', has_lan)
if not has_lan
  impure_sources += files('no_enet.c')
  tool_sources += lan_wire_sources
  subdir_done()
endif

libraries += enet
impure_sources += lan_wire_sources + files(
  'enet/link.c',
  'enet/mesh.c',
  'enet/routes.c',
  'enet/search.c',
  '../system' / system_folder / 'network.c',
)
