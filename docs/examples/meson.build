# Built as a game would be: against the public headers and the shared library alone.
first_achievement = executable('first_achievement', 'first_achievement.c', dependencies: playlog)
best_lap = executable('best_lap', 'best_lap.c', dependencies: playlog)
