glowfly_logic = files('duel.c', 'game.c', 'ghost.c', 'night.c', 'start.c')
glowfly = executable('glowfly', glowfly_logic, 'brush.c', 'main.c', 'scene.c',
  dependencies: playlog_sdl2)
subdir('GamerServices')
glowfly_with_bug = executable('glowfly-with-bug', glowfly_logic, 'brush.c', 'main.c', 'scene.c',
  c_args: '-DPLANTED_BUG', dependencies: playlog_sdl2)
