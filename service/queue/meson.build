queue_sources = files(
  'allowances.c',
  'clock_watch.c',
  'control.c',
  'dispatcher.c',
  'eraser.c',
  'expiries.c',
  'request.c',
  'request_queue.c',
  'serve.c',
  'turns.c',
)
