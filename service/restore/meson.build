restore_sources = files('carry_over.c', 'carry_progress.c', 'divergence.c', 'restore.c')
