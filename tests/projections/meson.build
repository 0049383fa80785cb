test_sources += files(
  'board_test.c',
  'image_test.c', 'outbox_test.c',
)
