test_support = files('support/sandbox.c', 'support' / system_folder / 'process.c')
if is_windows
  # Under Wine, the server and its tools are those of a build for Linux.
  linux_build = meson.get_external_property('linux_build', '')
  if get_option('tests').require(linux_build != '',
      error_message: 'the tests for Windows are built by ./dev windows').disabled()
    subdir_done()
  endif
  subdir('support/windows')
  has_server = true
else
  criterion = dependency('criterion', required: get_option('tests'))
  if not criterion.found()
    subdir_done()
  endif
  linux_build = meson.project_build_root()
  has_server = is_variable('playlogd') and is_variable('playlog_admin')
endif

# Each folder adds its suites, and the paths of programs that they run, as C strings.
test_sources = test_support + files('support/avatar_catalog.c', 'support/random_event.c',
  'support/values.c')
if has_pictures
  test_sources += files('support/pictures.c', 'support/shipped.c')
endif
foreach name : ['duel', 'game', 'ghost', 'night', 'start']
  test_sources += files('../docs/examples/glowfly' / name + '.c')
endforeach
test_arguments = [
  '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  '-DLINUX_TOOL_PATH="@0@/replay/playlog"'.format(linux_build),
]
test_depends = []
test_libraries = [internals, criterion]
subdir('events')
subdir('projections')
subdir('io')
subdir('engine')
subdir('guide')
subdir('history')
if is_windows
  subdir('windows')
else
  subdir('fuzz')
  subdir('faults')
  if has_lan
    subdir('lan')
  endif
  # These use the compiler and other tools of the machine that they run on.
  if not meson.is_cross_build()
    subdir('manual')
    subdir('package')
  endif
  subdir('simulator')
endif
subdir('recovery')
subdir('replay')
subdir('compatibility')
if has_server
  subdir('service')
  if has_online
    subdir('online')
  endif
  if not is_windows and libpq.found()
    subdir('cluster')
  endif
endif
subdir('voice')

suites = executable('suites', test_sources,
  c_args: test_arguments, dependencies: test_libraries,
  override_options: ['optimization=0']) # Optimizing the tests takes longer than it saves.
test('suites', suites, depends: test_depends, timeout: 600)
if not is_windows
  executable('planted', test_support, 'fuzz/planted_test.c', 'replay/tool.c',
    c_args: test_arguments + '-DEVERY_BUG', dependencies: test_libraries)
endif
if is_variable('chromedriver') and chromedriver.found()
  subdir('web')
endif

xvfb = find_program('Xvfb', required: false)
xdotool = find_program('xdotool', required: false)
has_display = xvfb.found() and xdotool.found() and not meson.is_cross_build()
if has_display
  display_arguments = [
    '-DXVFB="@0@"'.format(xvfb.full_path()),
    '-DXDOTOOL="@0@"'.format(xdotool.full_path()),
  ]
endif
if has_example_game
  subdir('guide/sdl2')
endif
if has_display and has_renderer and 'opengl' in adapters and gl.found()
  subdir('guide/adapters')
endif
