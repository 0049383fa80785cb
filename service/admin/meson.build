admin_sources = files('assets.c', 'commands.c', 'explanations.c', 'import.c', 'listing.c', 'plan.c',
  'views.c')
