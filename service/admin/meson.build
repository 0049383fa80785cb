admin_sources = files(
  'assets.c',
  'commands.c',
  'main.c',
  'order.c',
)
