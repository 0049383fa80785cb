# Built as a game would be: against the public headers and the shared library alone.
first_achievement = executable('first_achievement', 'first_achievement.c', dependencies: playlog)
best_lap = executable('best_lap', 'best_lap.c', dependencies: playlog)
dig = executable('dig', 'dig.c', dependencies: playlog)
dig_with_bug = executable('dig-with-bug', 'dig.c', c_args: '-DPLANTED_BUG', dependencies: playlog)
