test_sources += files(
  'avatar_editor_test.c',
  'avatars_test.c',
  'dialogs_test.c',
  'editor_test.c',
  'hiding_test.c',
  'input_test.c',
  'player.c',
  'porting_test.c',
  'replay_test.c',
  'sign_in_test.c',
  'system_test.c',
  'translations_test.c',
)
if has_renderer
  test_sources += files(
    'camera.c',
    'drawing_test.c',
    'fake_service.c',
    'gallery_test.c',
    'online_gallery_test.c',
    'report_test.c',
    'text_test.c',
    'typesetting.c',
    'writing_test.c',
  )
  if not is_windows
    test_sources += files('fonts_test.c')
  endif
endif
