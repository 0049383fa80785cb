test_sources += files(
  '../../../docs/examples/glowfly/duel.c',
  '../../../docs/examples/glowfly/game.c',
  '../../../docs/examples/glowfly/night.c',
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
