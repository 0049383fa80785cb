desk_sources = files(
  'channels.c',
  'control.c',
  'dispatcher.c',
  'request_queue.c',
  'expiries.c',
  'jobs.c',
)
