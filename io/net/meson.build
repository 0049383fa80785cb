impure_sources += files('relay_frame.c')
impure_sources += files('absent.c')
