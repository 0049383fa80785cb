# The game that the tests and the benchmark drive. It reaches below the public API for its state hash.
executable('game', 'game.c', dependencies: internals, build_by_default: false,
  link_args: ['-O2', '-sMODULARIZE', '-sEXPORT_NAME=createGame', '-sEXPORTED_FUNCTIONS=_obey',
              '-sEXPORTED_RUNTIME_METHODS=ccall,FS'],
  link_depends: web_library_files)
foreach file : ['bench.js', 'game.html']
  configure_file(input: file, output: file, copy: true)
endforeach
