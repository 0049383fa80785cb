# A library of its own, on the public API alone, so that libplaylog never needs SDL.
sdl2 = dependency('sdl2', version: '>= 2.0.18', required: get_option('sdl2'),
  include_type: 'system')
if not sdl2.found()
  subdir_done()
endif

sdl2_adapter = both_libraries('playlog-sdl2',
  'adapter.c', 'controllers.c', 'draw.c', 'events.c', 'polled.c', 'sound.c', 'translate.c',
  include_directories: includes, dependencies: [playlog, sdl2], gnu_symbol_visibility: 'hidden',
  version: meson.project_version(), install: true)

playlog_sdl2 = declare_dependency(link_with: sdl2_adapter, dependencies: [playlog, sdl2])
meson.override_dependency('playlog-sdl2', playlog_sdl2)
import('pkgconfig').generate(sdl2_adapter, requires: ['playlog', 'sdl2'],
  description: 'The Guide of playlog in an SDL2 game')
