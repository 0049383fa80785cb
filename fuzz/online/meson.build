if not has_online
  subdir_done()
endif

# The network is a transport. Only threads, clocks and randomness are replaced at link time.
online_simulator_link_arguments = []
foreach name : ['clock_now', 'clock_steady_ns', 'condition_signal', 'condition_wait',
                'random_bytes', 'random_number', 'thread_join', 'thread_start']
  online_simulator_link_arguments += '-Wl,--wrap=' + name
endforeach

online_simulator = executable('simulate',
  box_audit_sources, '../simulator/files.c', '../simulator/must.c', '../simulator/world/lockstep.c',
  'main.c', 'matches.c', 'network.c', 'progress.c', 'streams.c', 'world.c',
  'sync/checks.c', 'sync/model.c', 'sync/operator.c', 'sync/steps.c',
  link_args: online_simulator_link_arguments, dependencies: service_core,
  build_by_default: builds_simulators)
