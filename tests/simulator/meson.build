test_sources += files('simulator_test.c')
test_arguments += '-DSIMULATOR="@0@"'.format(simulator.full_path())
test_arguments += '-DSERVER_SIMULATOR="@0@"'.format(server_simulator.full_path())
test_depends += [simulator, server_simulator]
if has_online
  test_arguments += '-DONLINE_SIMULATOR="@0@"'.format(online_simulator.full_path())
  test_depends += online_simulator
endif
