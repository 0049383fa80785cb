impure_sources += files(
  'excerpt.c',
  'recording.c',
  'replay.c',
  'rerun.c',
  'script.c',
  'steps.c',
)
