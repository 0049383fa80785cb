write_reference = executable('write-reference', 'header.c', 'main.c', 'pages.c', 'prose.c',
  dependencies: internals)

root = meson.project_source_root()
run_target('reference', command: [write_reference, root / 'docs/reference',
  root / 'events/include/playlog', root / 'engine/include/playlog'])
