# Plain programs: most replace functions of the C library, and Criterion's runner crashes under
# ThreadSanitizer.
fault_support = static_library('fault_support', 'game.c', 'program.c', dependencies: internals)
system_calls = static_library('system_calls', 'system_calls.c', dependencies: internals)
fault_programs = {
  'power_loss': files('disk_image.c', 'power_loss.c', 'promises.c', 'trace.c'),
  'races': files('races.c'),
  'sharing': files('child.c', 'sharing.c'),
  'shortage': files('allocations.c', 'errands.c', 'fault.c', 'shortage.c'),
  'slow_disk': files('slow_disk.c'),
}
foreach name, sources : fault_programs
  test_depends += executable(name, sources,
    link_with: fault_support, link_whole: name == 'races' ? [] : [system_calls],
    dependencies: [internals, dependency('dl', required: false)], export_dynamic: true)
endforeach

test_sources += files('faults_test.c', 'privacy_test.c')
test_arguments += ['-DFAULT_PROGRAMS="@0@"'.format(meson.current_build_dir())]
