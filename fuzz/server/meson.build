box_audit_sources = files('box_audit.c')

# surroundings.c stands in for these at link time.
server_simulator_link_arguments = []
foreach name : ['clock_read_shifted', 'clock_steady_ns', 'log_transact', 'random_bytes']
  server_simulator_link_arguments += '-Wl,--wrap=' + name
endforeach

server_simulator = executable('simulate',
  box_audit_sources,
  '../simulator/files.c',
  '../simulator/must.c',
  'batches.c',
  'checks.c',
  'main.c',
  'model/matches.c',
  'model/parties.c',
  'model/people.c',
  'model/progress.c',
  'moves.c',
  'operator.c',
  'requests.c',
  'run.c',
  'surroundings.c',
  link_args: server_simulator_link_arguments, dependencies: service_core,
  build_by_default: builds_simulators)
