# Built as a game would be: against the public headers and the shared library alone.
first_achievement = executable('first_achievement', 'first_achievement.c', dependencies: playlog)
best_lap = executable('best_lap', 'best_lap.c', dependencies: playlog)
dig = executable('dig', 'dig.c', dependencies: playlog)
dig_with_bug = executable('dig-with-bug', 'dig.c', c_args: '-DPLANTED_BUG', dependencies: playlog)

# By the adapter for input.
adapter_examples = {}
gl = dependency('gl', required: false)
foreach name : ['sdl2', 'glfw']
  if name in adapters and 'opengl' in adapters and gl.found()
    adapter_examples += {name: executable(name + '_opengl', 'adapters' / name + '_opengl.c',
      dependencies: [adapters[name]['dependency'], adapters['opengl']['dependency'], gl])}
  endif
endforeach
if 'sdl3' in adapters
  adapter_examples += {'sdl3': executable('sdl3_renderer', 'adapters/sdl3_renderer.c',
    dependencies: adapters['sdl3']['dependency'])}
endif
