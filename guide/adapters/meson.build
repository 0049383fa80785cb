# Each adapter is a library of its own, on the public API alone, so that libplaylog needs none of
# what they do.
sdl2 = dependency('sdl2', version: '>= 2.0.18', required: get_option('sdl2'),
  include_type: 'system')
sdl3 = dependency('sdl3', version: '>= 3.2', required: get_option('sdl3'), include_type: 'system')
glfw = dependency('glfw3', version: '>= 3.3', required: get_option('glfw'), include_type: 'system')
# On these systems a game compiles an adapter's sources into itself.
takes_sources = host_machine.system() in ['windows', 'emscripten']

sdl_sources = files('sdl/adapter.c', 'sdl/controllers.c', 'sdl/draw.c', 'sdl/events.c',
  'sdl/microphone.c', 'sdl/polled.c', 'sdl/sound.c', 'sdl/translate.c', 'sdl/window.c')
recipes = {}
if sdl2.found()
  recipes += {'sdl2': {
    'sources': sdl_sources + files('sdl2/audio.c', 'sdl2/input.c', 'sdl2/renderer.c'),
    'needs': [sdl2], 'modules': ['sdl2'], 'about': 'in an SDL2 game',
  }}
endif
if sdl3.found()
  recipes += {'sdl3': {
    'sources': sdl_sources + files('sdl3/audio.c', 'sdl3/input.c', 'sdl3/renderer.c'),
    'arguments': '-DPLAYLOG_FOR_SDL3',
    'needs': [sdl3], 'modules': ['sdl3'], 'about': 'in an SDL3 game',
  }}
endif
if glfw.found()
  recipes += {'glfw': {
    'sources': files('glfw/adapter.c', 'glfw/callbacks.c', 'glfw/gamepads.c'),
    'needs': [glfw], 'modules': ['glfw3'], 'about': 'in a GLFW game',
  }}
endif
if get_option('opengl').disable_auto_if(takes_sources).allowed()
  recipes += {'opengl': {
    'sources': files('opengl/adapter.c', 'opengl/functions.c', 'opengl/state.c'),
    'needs': [], 'modules': [], 'about': 'drawn with OpenGL',
  }}
endif

# By name: `objects` for the tests, the `shared` and `static` libraries, and the first's dependency.
adapters = {}
foreach name, recipe : recipes
  module = 'playlog-' + name
  objects = static_library(name + '-adapter', recipe['sources'], c_args: recipe.get('arguments', []),
    include_directories: includes, dependencies: recipe['needs'], gnu_symbol_visibility: 'hidden')
  adapter = {
    'objects': objects,
    'shared': shared_library(module, link_whole: objects, dependencies: [playlog, recipe['needs']],
      install: true, kwargs: shared_library_settings),
  }
  kinds = {
    'shared': declare_dependency(link_with: adapter['shared'],
      dependencies: [playlog, recipe['needs']]),
  }
  if is_elf
    adapter_joined = custom_target(output: name + '-joined.o', input: objects, command: join_objects)
    adapter_sealed = custom_target(output: module + '.o', input: adapter_joined, command: seal_object)
    adapter += {'static': static_library(module, adapter_sealed, install: true)}
    kinds += {
      'static': declare_dependency(link_with: adapter['static'],
        dependencies: [playlog_static, recipe['needs']]),
    }
  endif

  foreach kind : library_kinds
    meson.override_dependency(module, kinds[kind], static: kind == 'static')
  endforeach
  import('pkgconfig').generate(adapter['shared'], requires: ['playlog'] + recipe['modules'],
    description: 'The Guide of playlog ' + recipe['about'])
  adapters += {name: adapter + {'dependency': kinds['shared']}}
endforeach
summary('Adapters', adapters.keys(), list_sep: ', ')

if sdl2.found()
  playlog_sdl2 = adapters['sdl2']['dependency']
endif
