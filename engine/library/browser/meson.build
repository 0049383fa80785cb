# What a game for the browser links: libplaylog.a, which has its dependencies inside, and playlog.js.

# An archive hides nothing, so the objects are joined into one, with only the public names global.
dependency_folder = meson.get_external_property('dependency_folder')
joined = custom_target(output: 'joined.o', input: [pure, impure],
  command: [compiler.cmd_array(), '-r', '-o', '@OUTPUT@',
            '-Wl,--whole-archive', '@INPUT@', '-Wl,--no-whole-archive',
            '-L' + dependency_folder, '-lzstd', '-lcjson', '-lsodium'])
seal = executable('seal', 'seal.c', native: true)
sealed = custom_target(output: 'playlog.o', input: joined, command: [seal, '@INPUT@', '@OUTPUT@'])
static = static_library('playlog', sealed, install: true)

web_library_files = []
foreach file : web_libraries
  web_library_files += meson.project_source_root() / file
endforeach
web_library = custom_target(output: 'playlog.js', input: web_library_files, capture: true,
  command: ['cat', '@INPUT@'], install: true, install_dir: get_option('libdir'))

playlog = declare_dependency(link_with: static, include_directories: public_includes,
  link_args: web_link_arguments)
meson.override_dependency('playlog', playlog)

import('pkgconfig').generate(name: 'playlog', description: library_description,
  libraries: ['-L${libdir}', '-lplaylog', '--js-library=${libdir}/playlog.js', web_settings])
