impure_sources += files(
  'match_client.c',
  'message_queue.c',
  'peers.c',
  'traffic.c',
)
