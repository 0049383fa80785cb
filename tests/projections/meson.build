test_sources += files(
  'board_test.c',
  'claims_test.c',
  'expiring_test.c',
  'image_test.c',
  'note_hashes_test.c',
  'outbox_test.c',
)
