# Plain programs: most replace functions of the C library, and Criterion's runner crashes under
# ThreadSanitizer.
fault_support = static_library('fault_support', 'support/game.c', 'support/program.c',
  dependencies: internals)
system_calls = static_library('system_calls', 'support/system_calls.c', dependencies: internals)
fault_programs = {
  'power_loss': files('power_loss.c', 'support/disk_image.c', 'support/promises.c',
    'support/trace.c'),
  'races': files('races.c'),
  'sharing': files('sharing.c', 'support/child.c'),
  'shortage': files('shortage.c', 'support/allocations.c', 'support/fault.c', 'support/steps.c'),
  'slow_disk': files('slow_disk.c'),
}
foreach name, sources : fault_programs
  test_depends += executable(name, sources,
    link_with: fault_support, link_whole: name == 'races' ? [] : [system_calls],
    dependencies: [internals, compiler.find_library('dl', required: false)],
    export_dynamic: true)
endforeach

test_sources += files('faults_test.c', 'privacy_test.c')
test_arguments += ['-DFAULT_PROGRAMS="@0@"'.format(meson.current_build_dir())]
