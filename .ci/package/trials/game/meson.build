project('game', 'c')

executable('shared', 'first_achievement.c', dependencies: dependency('playlog'))
executable('overlay', 'overlay.c', dependencies: dependency('playlog-sdl2'))
executable('static', 'first_achievement.c', dependencies: dependency('playlog', static: true))
executable('static-overlay', 'overlay.c', dependencies: dependency('playlog-sdl2', static: true))
