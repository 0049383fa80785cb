# The WebAssembly module of the bundle viewer, which build.mjs puts into its page.

# A bundle is a log in memory, on which no call blocks, so this does without Asyncify.
link_arguments = []
foreach argument : web_link_arguments
  if not argument.startswith('-sASYNCIFY')
    link_arguments += argument
  endif
endforeach

executable('viewer', 'describe.c', 'entries.c', 'exports.c', 'playhead.c',
  '../audit/charts.c', '../audit/html.c', '../inspect/board_list.c', '../inspect/event_fields.c',
  link_with: [program, impure, pure], include_directories: includes, dependencies: libraries,
  link_args: link_arguments + [
    '-Os', '-g0', '--no-entry', '-sMODULARIZE', '-sSINGLE_FILE', '-sENVIRONMENT=worker', '-sDYNAMIC_EXECUTION=0',
    '-sEXPORTED_FUNCTIONS=_malloc,_free', '-sEXPORTED_RUNTIME_METHODS=UTF8ToString',
  ])
