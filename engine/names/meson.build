impure_sources += files('search.c')
