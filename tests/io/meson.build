test_sources += files('file_test.c')

subdir('files')
subdir('json')
subdir('log')
subdir('net')
