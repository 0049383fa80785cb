correction_sources = files('copies.c', 'served.c')
