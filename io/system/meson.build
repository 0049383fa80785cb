foreach name : ['entry', 'handle', 'lmdb_port', 'pipe', 'stack', 'system', 'thread']
  impure_sources += files(system_folder / name + '.c')
endforeach
if is_windows
  impure_sources += files('windows/failure.c', 'windows/path.c', 'windows/text.c', 'windows/tree.c')
  libraries += [compiler.find_library('advapi32'), compiler.find_library('ws2_32')]
endif

# These do to the process what a program may do, and a library must not.
program_sources = files('program/child.c', 'program/interrupt.c')
program_libraries = []
foreach name : ['child', 'listener', 'local_time', 'memory', 'sandbox', 'terminal', 'user']
  program_sources += files('program' / system_folder / name + '.c')
endforeach
if is_windows
  program_sources += files('program/windows/columns.c')
  program_libraries += compiler.find_library('ntdll')
endif
