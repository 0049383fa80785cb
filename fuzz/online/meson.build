# network.c stands in for these at link time.
online_simulator_link_arguments = []
foreach name : ['clock_steady_ns', 'connection_close', 'connection_has_event_channel', 'connection_has_response',
                'connection_is_reachable', 'connection_open', 'connection_relay_close', 'connection_send', 'connection_sign_in',
                'connection_sign_out', 'connection_take', 'connection_wait', 'response_free']
  online_simulator_link_arguments += '-Wl,--wrap=' + name
endforeach

online_simulator = executable('simulate',
  box_sources, '../simulator/must.c', 'main.c', 'network.c',
  link_args: online_simulator_link_arguments, dependencies: service_core,
  build_by_default: builds_simulators)
