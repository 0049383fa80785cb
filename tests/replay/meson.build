test_sources += files('cna_export_test.c', 'cna_files_test.c', 'cna_fixture.c', 'cna_import_test.c')
test_sources += files('cna_command_test.c')

test_sources += files(
  'commands/history_test.c',
  'commands/long_run_test.c',
  'commands/progress_test.c',
  'commands/regatta.c',
  'commands/run_test.c',
  'commands/usage_test.c',
  'tool.c',
)
test_arguments += '-DTOOL_PATH="@0@"'.format(tool.full_path())
test_depends += tool
if has_pictures
  test_sources += files('commands/check_test.c', 'steam_test.c')
endif
