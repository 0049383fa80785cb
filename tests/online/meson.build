test_sources += files(
  'accounts_test.c',
  'crowding.c',
  'guide_test.c',
  'guide_trouble_test.c',
  'guided.c',
  'idle_test.c',
  'faults_test.c',
  'outbox_test.c',
  'player.c',
  'probe.c',
  'progress_test.c',
  'proxied.c',
  'refusals_test.c',
  'samples_test.c',
  'shared_store_test.c',
  'social_test.c',
  'tool_test.c',
)
if has_renderer
  test_sources += files('guide_matches_test.c', 'guide_pictures_test.c')
endif
subdir('matches')
