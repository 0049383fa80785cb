test_sources += files(
  'company.c',
  'crashes_test.c',
  'duel_test.c',
  'duelist.c',
  'lobby_test.c',
  'machines_test.c',
  'meddling.c',
  'results_test.c',
  'search_test.c',
)
