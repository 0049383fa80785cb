desk_sources = files(
  'channels.c',
  'control.c',
  'counter.c',
  'desk.c',
  'expiries.c',
  'jobs.c',
)
