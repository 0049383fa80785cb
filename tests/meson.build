criterion = dependency('criterion', required: get_option('tests'))
if not criterion.found()
  subdir_done()
endif

# Each folder adds its suites, and the paths of programs that they run, as C strings.
test_sources = files('support/random_event.c', 'support/sandbox.c')
test_arguments = ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())]
test_depends = []
test_libraries = [internals, criterion]
subdir('events')
subdir('projections')
subdir('io/files')
subdir('io/json')
subdir('io/log')
subdir('io/net')
subdir('engine')
subdir('guide')
subdir('history')
subdir('fuzz')
subdir('faults')
subdir('keeping')
subdir('replay')
subdir('package')
subdir('simulator')
subdir('manual')
if is_variable('playlogd') and is_variable('playlog_admin')
  subdir('service')
  if has_online
    subdir('online')
  endif
endif

suites = executable('suites', test_sources,
  c_args: test_arguments, dependencies: test_libraries)
test('suites', suites, depends: test_depends, timeout: 600)
if has_example_game
  subdir('guide/sdl2')
endif
