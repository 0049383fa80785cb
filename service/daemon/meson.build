daemon_sources = files('flags.c', 'output.c', 'main.c')
