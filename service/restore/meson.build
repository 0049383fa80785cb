restore_sources = files('carry_over.c', 'divergence.c', 'restore.c')
