plan_sources = files('assets.c', 'plan.c')
admin_sources = files('commands.c', 'explanations.c')
