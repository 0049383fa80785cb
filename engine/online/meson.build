impure_sources += files(
  'accounts.c',
  'courier.c',
  'decode.c',
  'exchange.c',
  'mirror.c',
  'requests.c',
  'watch.c',
)
