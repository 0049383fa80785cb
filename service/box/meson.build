box_sources = files('box.c', 'sockets.c')
