correction_sources = files('cluster.c', 'copies.c', 'served.c')
