glowfly_logic = files('duel.c', 'game.c', 'night.c')
glowfly = executable('glowfly', glowfly_logic, 'brush.c', 'main.c', 'scene.c',
  dependencies: playlog_sdl2)
subdir('GamerServices')
