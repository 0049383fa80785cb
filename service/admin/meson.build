admin_sources = files('assets.c', 'commands.c', 'order.c')
