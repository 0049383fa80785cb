# A library of its own, on the public API alone, so that libplaylog never needs SDL.
sdl2 = dependency('sdl2', version: '>= 2.0.18', required: get_option('sdl2'),
  include_type: 'system')
if not sdl2.found()
  subdir_done()
endif

sdl2_objects = static_library('adapter',
  'adapter.c', 'controllers.c', 'draw.c', 'events.c', 'microphone.c', 'polled.c', 'sound.c',
  'translate.c',
  include_directories: includes, dependencies: sdl2, gnu_symbol_visibility: 'hidden')

sdl2_shared = shared_library('playlog-sdl2', link_whole: sdl2_objects,
  dependencies: [playlog, sdl2], install: true, kwargs: shared_library_settings)
playlog_sdl2 = declare_dependency(link_with: sdl2_shared, dependencies: [playlog, sdl2])
adapters = {'shared': playlog_sdl2}

if is_elf
  sdl2_joined = custom_target(output: 'joined.o', input: sdl2_objects, command: join_objects)
  sdl2_sealed = custom_target(output: 'playlog-sdl2.o', input: sdl2_joined, command: seal_object)
  sdl2_static = static_library('playlog-sdl2', sdl2_sealed, install: true)
  adapters += {
    'static': declare_dependency(link_with: sdl2_static, dependencies: [playlog_static, sdl2]),
  }
endif

foreach kind : library_kinds
  meson.override_dependency('playlog-sdl2', adapters[kind], static: kind == 'static')
endforeach
import('pkgconfig').generate(sdl2_shared, requires: ['playlog', 'sdl2'],
  description: 'The Guide of playlog in an SDL2 game')
