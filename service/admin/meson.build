admin_sources = files('advice.c', 'assets.c', 'commands.c', 'order.c')
