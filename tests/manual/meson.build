test_sources += files('pages_test.c', 'samples_test.c')
