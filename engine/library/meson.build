shared = shared_library('playlog',
  link_whole: [pure, impure], dependencies: libraries,
  version: meson.project_version(), install: true)

# An archive hides nothing, and a game may well have its own `decide` or `buffer_free`. So the
# objects are joined into one, in which all but the public names become local.
joined = custom_target('joined.o', output: 'joined.o', input: [pure, impure],
  command: [compiler.cmd_array(), '-r', '-nostdlib', '-o', '@OUTPUT@',
            compiler.get_supported_link_arguments('-flinker-output=nolto-rel'),
            '-Wl,--whole-archive', '@INPUT@'])
sealed = custom_target('playlog.o', output: 'playlog.o', input: joined,
  command: [find_program('objcopy'), '--wildcard', '--keep-global-symbol=playlog_*',
            '@INPUT@', '@OUTPUT@'])
static = static_library('playlog', sealed, install: true)

playlog = declare_dependency(link_with: shared, include_directories: public_includes)
meson.override_dependency('playlog', playlog)
foreach folder : ['events', 'engine']
  install_subdir(meson.project_source_root() / folder / 'include' / 'playlog', install_dir: get_option('includedir'))
endforeach
import('pkgconfig').generate(shared,
  description: 'Sign-in, achievements and leaderboards for games, on a log that replays')
