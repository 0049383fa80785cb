test_sources += files('relay_frame_test.c')
if has_online and is_variable('playlogd')
  test_sources += files(
    'given_line.c',
    'realtime_test.c',
  )
endif
