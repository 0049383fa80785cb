queue_sources = files(
  'clock_watch.c',
  'control.c',
  'dispatcher.c',
  'expiries.c',
  'request.c',
  'request_queue.c',
  'serve.c',
)
