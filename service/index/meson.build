index_sources = files('index.c', 'index_file.c')
