impure_sources += files('link.c', 'simulation.c', 'transport.c')
