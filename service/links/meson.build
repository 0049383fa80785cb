# A tool writes and reads messages too.
message_sources = files('message.c')

link_sources = files(
  'guests.c',
  'link.c',
  'links.c',
  'machines.c',
  'peers.c',
  'router.c',
  'tls.c',
)
