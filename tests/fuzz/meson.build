test_sources += [files('conformance_test.c', 'targets_test.c'), fuzz_target_sources]
test_libraries += fuzz_target_libraries
