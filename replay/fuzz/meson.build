command_sources += files(
  'command.c',
  'environment.c',
  'failure.c',
  'findings.c',
  'function_names.c',
  'knowledge.c',
  'recorded_input.c',
  'reduce.c',
  'report.c',
  'run.c',
  'scenario.c',
  'world/feed.c',
  'world/network.c',
  'world/other_process.c',
  'world/player.c',
  'world/rivals.c',
  'world/server.c',
  'world/world.c',
)

# The tool carries this library inside itself, so that it needs no installed file.
if is_linux
  no_sleep = shared_module('no_sleep', '../../io/system/program/posix/no_sleep.c',
    override_options: ['b_sanitize=none', 'b_coverage=false', 'debug=false'])
  command_sources += custom_target(input: no_sleep, output: 'no_sleep_library.c',
    command: [embed, 'no_sleep_library', '@INPUT@'], capture: true)
endif
