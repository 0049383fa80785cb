impure_sources += files(
  'detector.c',
  'frame.c',
  'jitter_buffer.c',
  'microphone.c',
  'speaker.c',
  'voice.c',
)

opus = dependency('opus', version: '>= 1.3', required: get_option('voice'), include_type: 'system')
has_voice = opus.found()
libraries += compiler.find_library('m', required: false)
if has_voice
  libraries += opus
  impure_sources += files('opus.c')
else
  impure_sources += files('no_codec.c')
endif
