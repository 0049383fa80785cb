fuzz_target_sources = files('avatars.c', 'calls.c', 'envelopes.c', 'files.c', 'id_token.c',
  'lan.c', 'machines.c', 'replies.c', 'server.c', 'steam.c', 'stored.c', 'targets.c', 'voice.c',
  'wire.c')
fuzz_target_sources += box_audit_sources
fuzz_target_libraries = [wire_parsing, service_core]

if get_option('fuzzer')
  executable('fuzzer', 'main.c', fuzz_target_sources,
    link_args: '-fsanitize=fuzzer', dependencies: fuzz_target_libraries)
endif
