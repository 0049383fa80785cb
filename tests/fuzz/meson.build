test_sources += [files('targets_test.c'), fuzz_target_sources]
test_libraries += service_core
