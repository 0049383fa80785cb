test_sources += files(
  'commands_test.c',
  'damage_test.c',
  'forget_test.c',
  'maintenance_test.c',
  'redaction_test.c',
  'salvage_test.c',
  'search.c',
  'specimen.c',
)
if is_windows
  subdir_done()
endif

# A plain program, because it replaces functions of the C library.
hardship = executable('hardship', 'hardship.c', '../../io/system/program/posix/memory.c',
  link_with: fault_support, link_whole: system_calls,
  dependencies: [internals, compiler.find_library('dl', required: false)],
  export_dynamic: true)
test_depends += hardship
test_arguments += '-DHARDSHIP_PROGRAM="@0@"'.format(hardship.full_path())
