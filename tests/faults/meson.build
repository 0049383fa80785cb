# Plain programs: most replace functions of the C library, and Criterion's runner crashes under
# ThreadSanitizer.
fault_support = files('game.c', 'program.c')
fault_programs = {
  'power_loss': files('disk_image.c', 'power_loss.c', 'system_calls.c', 'trace.c'),
  'races': files('races.c'),
  'sharing': files('child.c', 'sharing.c', 'system_calls.c'),
  'shortage': files('allocations.c', 'errands.c', 'fault.c', 'shortage.c', 'system_calls.c'),
  'slow_disk': files('slow_disk.c', 'system_calls.c'),
}
foreach name, sources : fault_programs
  test_depends += executable(name, sources, fault_support,
    dependencies: [internals, dependency('dl', required: false)], export_dynamic: true)
endforeach

test_sources += files('faults_test.c', 'privacy_test.c')
test_arguments += ['-DFAULT_PROGRAMS="@0@"'.format(meson.current_build_dir())]
