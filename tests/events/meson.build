test_sources += files(
  'calendar_test.c',
  'codec_test.c',
  'decimal_test.c',
  'declarations_test.c',
  'high_tags_test.c',
  'language_test.c',
)
if is_windows
  subdir_done()
endif

test_sources += files('purity_test.c')
test_arguments += [
  '-DPURE_LIBRARY="@0@"'.format(pure.full_path()),
  '-DRULES_LIBRARY="@0@"'.format(rules.full_path()),
]
test_depends += rules
