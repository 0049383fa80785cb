foreach name : ['entry', 'handle', 'pipe', 'stack', 'system']
  impure_sources += files(system_folder / name + '.c')
endforeach
if is_web
  impure_sources += files('browser/machine.c', 'browser/mapping.c', 'browser/thread.c')
  web_libraries += 'io/system/browser/imports.js'
  program_sources = []
  program_libraries = []
  subdir_done()
endif

impure_sources += files(system_folder / 'lmdb_port.c', system_folder / 'thread.c')
if not is_windows
  impure_sources += files('posix/clock.c', 'posix/mapping.c', is_macos ? 'posix/macos.c' : 'posix/linux.c')
else
  impure_sources += files('windows/failure.c', 'windows/path.c', 'windows/text.c', 'windows/tree.c')
  libraries += [compiler.find_library('advapi32'), compiler.find_library('ws2_32')]
endif

# These do to the process what a program may do, and a library must not.
program_sources = files('program/child.c', 'program/interrupt.c')
program_libraries = []
foreach name : ['child', 'listener', 'local_time', 'memory', 'terminal', 'user']
  program_sources += files('program' / system_folder / name + '.c')
endforeach
program_sources += files(is_linux ? 'program/posix/sandbox.c' : 'program/no_sandbox.c')
if is_windows
  program_sources += files('program/windows/columns.c')
  program_libraries += compiler.find_library('ntdll')
endif
