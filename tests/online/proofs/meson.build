tally = executable('tally', 'tally.c', 'tally_main.c', dependencies: internals)
test_depends += tally
test_arguments += '-DTALLY="@0@"'.format(tally.full_path())
test_sources += files(
  'boards_test.c',
  'contestant.c',
  'holds_test.c',
  'operator.c',
  'other_client.c',
  'prove_test.c',
  'tally.c',
)
if has_renderer
  test_sources += files('guide_test.c')
endif
if has_example_game
  test_depends += glowfly
  test_arguments += '-DGLOWFLY_PATH="@0@"'.format(glowfly.full_path())
  test_sources += files('glowfly_test.c')
endif
