daemon_sources = files('flags.c', 'lines.c', 'main.c')
