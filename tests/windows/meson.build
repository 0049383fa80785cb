test_sources += files(
  'credentials_test.c',
  'crossing_test.c',
  'dll_test.c',
  'folders_test.c',
  'locks_test.c',
  'map_test.c',
  'paths_test.c',
)
test_arguments += '-DDLL_PATH="@0@"'.format(shared.full_path())
test_depends += shared
