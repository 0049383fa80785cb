# Criterion is not built for Windows. A header of its name and a small runner take its place.
criterion = declare_dependency(include_directories: '.')
test_support += files('libc.c', 'linux.c', 'rerun.c', 'runner.c')
