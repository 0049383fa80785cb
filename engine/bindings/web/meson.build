# The WebAssembly module of the npm package, which .ci/web/npm.sh packs.

# It exports the public calls that src/wasm.d.ts declares. The others mark themselves for export.
exports = []
foreach line : import('fs').read('src/wasm.d.ts').split('\n')
  name = line.strip().split('(')[0]
  if name.startswith('_playlog_') or name in ['_malloc', '_free']
    exports += name
  endif
endforeach

executable('wasm', 'native/calls.c', 'native/results.c', dependencies: internals,
  link_args: [
    '-Os', '-g0', '--no-entry', '-sMODULARIZE', '-sEXPORT_ES6', '-sENVIRONMENT=web', '-sWASM_BIGINT',
    '-sDYNAMIC_EXECUTION=0', '-sEXPORTED_RUNTIME_METHODS=ccall,FS,UTF8ToString',
    '-sEXPORTED_FUNCTIONS=' + ','.join(exports),
  ])
