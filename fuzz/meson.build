# Link-time optimization would bind the calls that the simulators stand in for before the linker can
# redirect them.
has_lto = get_option('b_lto') or ' '.join(get_option('c_args')).contains('-flto')
installs_simulator = not has_lto and not meson.is_subproject()

# Otherwise the server's and the joint simulator are built by name, or by `meson test`.
builds_simulators = installs_simulator and get_option('tests').enabled()

# The simulator stands in for these at link time. See simulator/world/wrap.h.
simulator_link_arguments = []
foreach name : ['client_record', 'clock_steady_ns', 'condition_signal', 'condition_wait',
                'history_load', 'log_append', 'log_read', 'random_bytes', 'thread_join',
                'thread_start']
  simulator_link_arguments += '-Wl,--wrap=' + name
endforeach

simulator = executable('playlog-simulate',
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
  build_by_default: installs_simulator, install: installs_simulator)

if installs_simulator
  configure_file(input: 'simulator/playlog-simulate.1', output: '@PLAINNAME@',
    configuration: {'VERSION': meson.project_version()},
    install_dir: get_option('mandir') / 'man1')
endif
