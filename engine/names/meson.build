impure_sources += files('search.c', is_web ? 'browser_fold.c' : 'fold.c')
