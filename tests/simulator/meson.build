test_sources += files('simulator_test.c')
test_arguments += '-DSIMULATOR="@0@"'.format(simulator.full_path())
test_depends += simulator
