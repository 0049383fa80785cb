test_sources += files(
  'accounts_test.c',
  'avatars_test.c',
  'erasure_test.c',
  'faults_test.c',
  'guide/guide_test.c',
  'guide/guide_trouble_test.c',
  'idle_test.c',
  'moderation_test.c',
  'names_test.c',
  'outbox_test.c',
  'own_account_test.c',
  'progress_test.c',
  'reads_test.c',
  'refusals_test.c',
  'reports_test.c',
  'samples_test.c',
  'shared_store_test.c',
  'sign_outs_test.c',
  'social_test.c',
  'support/crowding.c',
  'support/guided.c',
  'support/player.c',
  'support/probe.c',
  'support/proxied.c',
  'tool_sync_test.c',
  'tool_test.c',
)
if has_renderer
  test_sources += files(
    'guide/guide_accounts_test.c',
    'guide/guide_boards_test.c',
    'guide/guide_hiding_test.c',
  'guide/guide_matches_test.c',
    'guide/guide_pictures_test.c',
  )
endif
if has_example_game
  subdir('journey')
endif
subdir('cna')
subdir('matches')
subdir('sync')
if not is_windows
  subdir('proofs')
endif
