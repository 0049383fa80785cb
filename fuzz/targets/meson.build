fuzz_target_sources = files('calls.c', 'files.c', 'replies.c', 'server.c', 'stored.c', 'targets.c',
  'wire.c')
fuzz_target_sources += [wire_parser_sources, box_sources]

if get_option('fuzzer')
  executable('fuzzer', 'main.c', fuzz_target_sources,
    link_args: '-fsanitize=fuzzer', dependencies: service_core)
endif
