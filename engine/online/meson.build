impure_sources += files(
  'accounts.c',
  'courier.c',
  'decode.c',
  'exchange.c',
  'matches/directory.c',
  'matches/peers.c',
  'matches/reports.c',
  'matches/venue.c',
  'matches/wire.c',
  'mirror.c',
  'requests.c',
  'watch.c',
)
