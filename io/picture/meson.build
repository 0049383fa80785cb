# The Guide's renderer needs these too.
wanted = get_option(get_option('renderer').enabled() and not is_web ? 'renderer' : 'pictures')
picture_libraries = [
  dependency('libpng', required: wanted, include_type: 'system'),
  dependency('libjpeg', required: wanted, include_type: 'system'),
]
has_pictures = picture_libraries[0].found() and picture_libraries[1].found()
summary('JPEG and scaled pictures', has_pictures)

impure_sources += files('format.c', has_pictures ? 'codecs.c' : 'no_codecs.c')
scaling_sources = files('scale.c') # A game needs it only if it draws the Guide.
if has_pictures
  libraries += picture_libraries
endif
