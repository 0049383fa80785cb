admin_sources = files('assets.c', 'avatar_catalog.c', 'commands.c', 'explanations.c', 'import.c',
  'listing.c', 'manifest.c', 'plan.c', 'token_keys.c', 'views.c')
