impure_sources += files(
  'excerpt.c',
  'recording.c',
  'report.c',
  'script.c',
)
tool_sources += files(
  'replay.c',
  'rerun.c',
  'steps.c',
)
