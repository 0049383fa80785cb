# It needs no Criterion, so that every platform can build it.
seeded_sessions = executable('seeded-sessions', 'seeded_sessions.c', '../history/random_game.c',
  dependencies: internals, build_by_default: get_option('tests').enabled())
