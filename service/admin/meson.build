admin_sources = files('explanations.c', 'assets.c', 'commands.c', 'plan.c')
