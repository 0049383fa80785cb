# The libraries that a game links, and the files by which its build finds them.

library_description = 'Sign-in, achievements and leaderboards for games, on a log that replays'

foreach folder : ['events', 'engine']
  install_subdir(meson.project_source_root() / folder / 'include' / 'playlog',
    install_dir: get_option('includedir'), install_tag: 'devel')
endforeach

documentation_directory = get_option('datadir') / 'doc' / 'playlog'
install_data(meson.project_source_root() / 'LICENSE', install_dir: documentation_directory)

if is_web
  subdir('browser')
  subdir_done()
endif

# The adapter's libraries are made with these too.
symbol_map = meson.current_source_dir() / 'playlog.map'
is_elf = not is_windows and not is_macos
if is_elf
  shared_library_settings = {
    'version': meson.project_version(),
    'link_args': '-Wl,--version-script=' + symbol_map,
    'link_depends': symbol_map,
  }
  # An archive hides nothing, and a game may well have its own `decide` or `buffer_free`. So the
  # objects are joined into one, in which all but the public names become local.
  join_objects = [compiler.cmd_array(), '-r', '-nostdlib', '-o', '@OUTPUT@',
                  compiler.get_supported_link_arguments('-flinker-output=nolto-rel'),
                  '-Wl,--whole-archive', '@INPUT@']
  seal_object = [find_program('objcopy'), '--localize-hidden',
                 '--wildcard', '--keep-global-symbol=playlog_*', '@INPUT@', '@OUTPUT@']
  # As a subproject, the first also answers a game that asks for neither.
  prefers_static = get_option('default_library') == 'static'
  library_kinds = prefers_static ? ['static', 'shared'] : ['shared', 'static']
else
  # Windows and macOS get the shared library alone, which exports what PLAYLOG_API marks.
  shared_library_settings = is_windows ? {'name_prefix': ''} : {'version': meson.project_version()}
  library_kinds = ['shared']
endif

shared = shared_library('playlog', link_whole: [pure, impure], dependencies: libraries,
  install: true, kwargs: shared_library_settings)
playlog = declare_dependency(link_with: shared, include_directories: public_includes)

linked_libraries = []
if is_elf
  # A game does not link those that are loaded at run time.
  loaded_libraries = ['libcurl', 'libsecret-1', 'fontconfig']
  foreach library : libraries
    if library.type_name() != 'pkgconfig' or library.name() not in loaded_libraries
      linked_libraries += library
    endif
  endforeach
  joined = custom_target(output: 'joined.o', input: [pure, impure], command: join_objects)
  sealed = custom_target(output: 'playlog.o', input: joined, command: seal_object)
  static = static_library('playlog', sealed, dependencies: linked_libraries, install: true)
  playlog_static = declare_dependency(link_with: static, include_directories: public_includes)
endif

foreach kind : library_kinds
  meson.override_dependency('playlog', kind == 'static' ? playlog_static : playlog,
    static: kind == 'static')
endforeach

if has_renderer
  install_data(meson.project_source_root() / 'guide' / 'Inter-licence.txt',
    install_dir: documentation_directory)
endif

import('pkgconfig').generate(shared, libraries_private: linked_libraries,
  description: library_description)

subdir('cmake')
