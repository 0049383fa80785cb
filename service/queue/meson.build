queue_sources = files(
  'allowances.c',
  'clock_watch.c',
  'control.c',
  'dispatcher.c',
  'early_reads.c',
  'eraser.c',
  'expiries.c',
  'request.c',
  'request_queue.c',
  'serve.c',
  'turns.c',
)
