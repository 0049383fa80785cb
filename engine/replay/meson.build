impure_sources += files(
  'anonymizer.c',
  'bundler.c',
  'evidence.c',
  'excerpt.c',
  'game_data.c',
  'ghost.c',
  'recording.c',
  'report.c',
  'script.c',
)
tool_sources += files(
  'renumbering.c',
  'replay.c',
  'rerun.c',
  'rerun_log.c',
  'steps.c',
)
