test_sources += files(
  '../support/posix/namespace.c',
  'computers_test.c',
  'duel_test.c',
  'lobby_test.c',
  'network.c',
  'party.c',
  'strangers_test.c',
  'traffic_test.c',
)
lan_machine = executable('machine', 'machine.c', dependencies: playlog)
test_arguments += '-DLAN_MACHINE="@0@"'.format(lan_machine.full_path())
test_depends += lan_machine
