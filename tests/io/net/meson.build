test_sources += files('relay_frame_test.c')
