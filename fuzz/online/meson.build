# network.c stands in for these at link time.
online_simulator_link_arguments = []
foreach name : ['clock_steady_ns', 'line_close', 'line_has_event_channel', 'line_has_news',
                'line_is_reachable', 'line_open', 'line_relay_close', 'line_send', 'line_sign_in',
                'line_sign_out', 'line_take', 'line_wait', 'news_free']
  online_simulator_link_arguments += '-Wl,--wrap=' + name
endforeach

online_simulator = executable('simulate',
  box_sources, '../simulator/must.c', 'main.c', 'network.c',
  link_args: online_simulator_link_arguments, dependencies: service_core,
  build_by_default: builds_simulators)
