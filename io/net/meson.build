impure_sources += files('relay_frame.c')
