test_sources += files(
  'accounts_test.c',
  'guide_test.c',
  'matches_test.c',
  'outbox_test.c',
  'player.c',
  'probe.c',
  'progress_test.c',
  'social_test.c',
)
if has_renderer
  test_sources += files('guide_matches_test.c')
endif
