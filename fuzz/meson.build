# Otherwise they are built by name, or by `meson test`. Link-time optimization would bind the calls
# that they stand in for before the linker can redirect them.
builds_simulators = (get_option('tests').enabled() and not get_option('b_lto')
  and not meson.is_subproject())

# The simulator stands in for these at link time. See simulator/world/wrap.h.
simulator_link_arguments = []
foreach name : ['client_record', 'clock_steady_ns', 'condition_signal', 'condition_wait',
                'history_load', 'log_append', 'log_read', 'random_bytes', 'thread_join',
                'thread_start']
  simulator_link_arguments += '-Wl,--wrap=' + name
endforeach

simulator = executable('simulate',
  'simulator/failure.c',
  'simulator/files.c',
  'simulator/main.c',
  'simulator/must.c',
  'simulator/run.c',
  'simulator/summary.c',
  'simulator/model/boards.c',
  'simulator/model/model.c',
  'simulator/model/title.c',
  'simulator/steps/choices.c',
  'simulator/steps/guide.c',
  'simulator/steps/progress.c',
  'simulator/steps/session.c',
  'simulator/steps/steps.c',
  'simulator/steps/surroundings.c',
  'simulator/world/audit.c',
  'simulator/world/board_reads.c',
  'simulator/world/calls.c',
  'simulator/world/disk.c',
  'simulator/world/gamer_reads.c',
  'simulator/world/games.c',
  'simulator/world/lockstep.c',
  'simulator/world/observer.c',
  'simulator/world/stats.c',
  'simulator/world/world.c',
  link_args: simulator_link_arguments, dependencies: internals,
  build_by_default: builds_simulators)
