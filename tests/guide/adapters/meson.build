# A program for each adapter for input, as SDL2 and SDL3 cannot share one.
platforms = {
  'glfw': {
    'sources': files('glfw.c', 'opengl_test.c'), 'needs': glfw, 'arguments': [],
    'wrapped': ['glfwGetGamepadState', 'glfwGetFramebufferSize'],
  },
  'sdl2': {
    'sources': files('sdl.c'), 'needs': sdl2, 'arguments': [],
    'wrapped': [sdl2.version().version_compare('< 2.26') ? 'SDL_GL_GetDrawableSize'
                                                         : 'SDL_GetWindowSizeInPixels'],
  },
  'sdl3': {
    'sources': files('sdl.c', 'sdl3_test.c'), 'needs': sdl3, 'arguments': ['-DPLAYLOG_FOR_SDL3'],
    'wrapped': ['SDL_GetWindowSizeInPixels'],
  },
}
window_tests = static_library('window-tests', test_support,
  '../../engine/game.c', '../../history/store.c', '../../io/net/fast_clock.c', '../../replay/tool.c',
  '../sdl2/display.c', '../sdl2/picture.c', '../sdl2/window.c', 'scene.c', 'window_test.c',
  c_args: test_arguments + display_arguments, dependencies: [test_libraries, gl])

foreach name, platform : platforms
  if name in adapter_examples
    wrapping = []
    foreach function : platform['wrapped']
      wrapping += '-Wl,--wrap=' + function
    endforeach
    platform_suites = executable(name + '-suites', platform['sources'], 'example_test.c',
      c_args: [test_arguments, platform['arguments'],
               '-DEXAMPLE="@0@"'.format(adapter_examples[name].full_path())],
      link_whole: window_tests, link_args: wrapping,
      link_with: [adapters[name]['objects'], adapters['opengl']['objects']],
      dependencies: [test_libraries, platform['needs'], gl])
    test(name + '-window', platform_suites, depends: [tool, adapter_examples[name]], timeout: 600)
  endif
endforeach
