tool_sources += files(
  'audit.c',
  'changes.c',
  'findings.c',
  'rating_findings.c',
  'rows.c',
  'server_context.c',
  'why.c',
)
