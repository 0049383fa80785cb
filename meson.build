project('playlog', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'])

compiler = meson.get_compiler('c')

# Code for one system sits in folders of this name.
is_windows = host_machine.system() == 'windows'
is_web = host_machine.system() == 'emscripten' # It has posix/, but for what is in browser/.
is_macos = host_machine.system() == 'darwin'
is_linux = host_machine.system() == 'linux'
system_folder = is_windows ? 'windows' : 'posix'
system_arguments = {
  'posix': ['-D_XOPEN_SOURCE=700', '-D_DEFAULT_SOURCE', '-D_FILE_OFFSET_BITS=64']
    + (is_macos ? ['-D_DARWIN_C_SOURCE'] : []),
  'windows': [
    '-DWIN32_LEAN_AND_MEAN', '-DNOGDI',
    '-D__USE_MINGW_ANSI_STDIO=1', # Its printf and strtod agree with those of other systems.
    '-Wno-float-conversion', # mingw-w64's own isfinite and signbit would set this off.
  ],
}

add_project_arguments(
  system_arguments[system_folder], '-DPLAYLOG_BUILDING',
  compiler.get_supported_arguments(
    '-Wconversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
    '-Wformat=2', '-Wundef',
    # These point out what a new event, call or page still lacks.
    '-Werror=switch', '-Werror=implicit-function-declaration'),
  language: 'c')
# Every processor must round alike, or a recording would not replay on another.
if host_machine.cpu_family() == 'x86'
  add_project_arguments(compiler.get_supported_arguments('-msse2', '-mfpmath=sse', '-Wno-psabi'),
    language: 'c')
elif host_machine.cpu_family() != 'x86_64'
  add_project_arguments(compiler.get_supported_arguments('-ffp-contract=off'), language: 'c')
endif
if is_windows
  add_project_link_arguments('-static-libgcc', language: 'c')
endif

# From 0.9.90 on, LMDB has the file format of its 1.0 line. See io/lmdb/layout.h.
lmdb = is_web ? [] : dependency('lmdb', version: ['>=0.9.19', '<0.9.90'])
sodium = dependency('libsodium')
libraries = [
  lmdb,
  dependency('libzstd'),
  dependency('libcjson'),
  sodium,
  is_web ? [] : compiler.find_library('utf8proc', has_headers: 'utf8proc.h'),
]
if not is_windows and not is_web
  libraries += dependency('threads')
endif

public_includes = include_directories('events/include', 'engine/include')
includes = [include_directories('.'), public_includes]

# Each folder adds to these. Pure code is listed apart, so that a test can check what it imports.
pure_sources = []
impure_sources = []
tool_sources = [] # Only the tools call these, so no game links them.
web_libraries = [] # These files define, in JavaScript, functions that the C code calls.
loads_libraries = false # Whether any is loaded at run time.
subdir('events')
subdir('projections')
subdir('io')
subdir('engine')
subdir('guide')
if loads_libraries
  libraries += compiler.find_library('dl', required: false)
  impure_sources += files('io/system/posix/library.c')
endif

# Asyncify lets a call that blocks return to the browser meanwhile.
web_settings = [
  '-sASYNCIFY', '-sASYNCIFY_IMPORTS=journal_await,browser_pause', '-sASYNCIFY_STACK_SIZE=65536',
  '-sALLOW_MEMORY_GROWTH',
]
web_link_arguments = is_web ? web_settings : []
foreach file : web_libraries
  web_link_arguments += '--js-library=' + meson.project_source_root() / file
endforeach

pure = static_library('pure', pure_sources,
  include_directories: includes, dependencies: sodium, gnu_symbol_visibility: 'hidden')
impure = static_library('impure', impure_sources,
  include_directories: includes, dependencies: libraries, gnu_symbol_visibility: 'hidden')
program = static_library('program', program_sources, tool_sources,
  include_directories: includes, dependencies: program_libraries)

# For the tool and the tests, which reach below the public API. UBSan gives a program half a million
# pointers, and relocating them would be a third of each start.
internals = declare_dependency(
  link_with: [program, impure, pure], include_directories: includes, dependencies: libraries,
  link_args: get_option('b_sanitize') == 'address,undefined' ? ['-no-pie'] : web_link_arguments)

subdir('engine/library')
if is_web
  subdir('tests/processors')
  subdir('tests/web/game')
  if has_renderer and not meson.is_subproject()
    subdir('engine/bindings/web')
    subdir('replay/viewer')
  endif
  subdir_done()
endif

subdir('guide/adapters')
has_example_game = sdl2.found() and has_renderer and not meson.is_subproject()
if has_example_game
  subdir('docs/examples/glowfly')
endif

subdir('service')
subdir('replay')
if not meson.is_subproject()
  subdir('docs')
endif
if not meson.is_cross_build() and not meson.is_subproject()
  subdir('docs/generators/commands')
endif
if not is_windows and not is_macos
  subdir('fuzz')
  subdir('fuzz/server')
  subdir('fuzz/online')
  subdir('fuzz/targets')
endif
subdir('tests/processors')
if get_option('tests').disable_auto_if(is_macos).allowed() and not meson.is_subproject()
  subdir('docs/examples')
  if not is_windows
    subdir('fuzz/games')
    subdir('docs/generators/reference')
  endif
  subdir('tests')
endif
if get_option('bench').require(not is_windows, error_message: 'it needs Linux').allowed()
  subdir('tests/bench')
endif
