test_sources += files(
  'damage_test.c',
  'specimen.c',
)
