queue_sources = files(
  'control.c',
  'dispatcher.c',
  'expiries.c',
  'request.c',
  'request_queue.c',
  'serve.c',
)
