test_sources += files('mode_test.c')
espeak = find_program('espeak-ng', required: false, native: true)
has_speech = has_voice and espeak.found()
if not has_speech
  subdir_done()
endif

test_arguments += '-DESPEAK_PATH="@0@"'.format(espeak.full_path())
test_sources += files('playout_test.c', 'sound.c', 'talk.c')
if has_server and has_online
  test_sources += files('relay_test.c')
endif
if has_lan and not is_windows
  test_sources += files('lan_test.c')
  if has_server and has_online
    test_sources += files('lan_accounts_test.c')
  endif
endif
