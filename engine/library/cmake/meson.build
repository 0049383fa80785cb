package_directory = get_option('libdir') / 'cmake' / 'playlog'

# The package finds the headers from where it is, so that the installed tree can be moved.
include_directory = get_option('prefix') / get_option('includedir')
if not import('fs').is_absolute(package_directory)
  include_directory = '${CMAKE_CURRENT_LIST_DIR}'
  foreach level : package_directory.split('/')
    include_directory = include_directory / '..'
  endforeach
  include_directory = include_directory / get_option('includedir')
endif

package_values = {
  'version': meson.project_version(),
  'pointer_size': compiler.sizeof('void *'),
  'include_directory': include_directory,
}
foreach file : ['playlog-config.cmake', 'playlog-config-version.cmake']
  configure_file(input: file + '.in', output: file, format: 'cmake@',
    configuration: package_values, install_dir: package_directory, install_tag: 'devel')
endforeach
