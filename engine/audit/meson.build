tool_sources += files(
  'audit.c',
  'changes.c',
  'findings.c',
  'rating_findings.c',
  'why.c',
)
