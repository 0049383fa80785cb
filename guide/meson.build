pure_sources += files(
  'screens/characters.c',
  'screens/decide.c',
  'screens/dialogs.c',
  'screens/editor.c',
  'screens/forms.c',
  'screens/guide.c',
  'screens/list.c',
  'screens/online.c',
  'screens/pending_call.c',
  'screens/report.c',
  'screens/selection.c',
  'screens/sign_in.c',
  'screens/system.c',
  'screens/toasts.c',
)

# The second column of each page in pages.h names its two source files.
page_files = []
foreach line : import('fs').read('pages.h').split('\n')
  if line.startswith('    PAGE(')
    file = line.split(',')[1].strip() + '.c'
    if file not in page_files
      page_files += file
      pure_sources += files('screens/pages' / file)
    endif
  endif
endforeach

impure_sources += files(
  'answers.c',
  'host/accounts.c',
  'host/actions.c',
  'host/avatars.c',
  'host/calls.c',
  'host/choose.c',
  'host/controls.c',
  'host/draw.c',
  'host/effects.c',
  'host/host.c',
  'host/input.c',
  'host/online_calls.c',
  'host/pictures.c',
  'host/reports.c',
  'host/sounds.c',
  'paint/avatar/avatar.c',
  'paint/avatar/clothes.c',
  'paint/avatar/face.c',
  'paint/avatar/hair.c',
  'paint/avatar/headwear.c',
  'paint/avatar/painter.c',
  'paint/avatar/portrait.c',
  'paint/figure.c',
  'plurals.c',
  'style.c',
  'wording.c',
)

embed = executable('embed', 'embed.c', native: true, override_options: ['b_sanitize=none'])
foreach line : import('fs').read('translations.h').split('\n')
  if line.startswith('    TRANSLATION(')
    name = 'translation_' + line.split('(')[1].split(',')[0]
    impure_sources += custom_target(name, input: 'translations' / line.split('"')[1] + '.json',
      output: name + '.c', command: [embed, name, '@INPUT@'], capture: true)
  endif
endforeach
tool_sources += files('screenshot.c')
libraries += compiler.find_library('m', required: false)

subdir(is_web ? 'paint/browser' : 'paint/text')
summary('Guide renderer', has_renderer)
if not has_renderer
  impure_sources += files('view/absent.c')
  tool_sources += scaling_sources
  subdir_done()
endif

impure_sources += files(
  'decimal_separator.c',
  'paint/atlas.c',
  'paint/canvas.c',
  'paint/icons.c',
  'paint/raster.c',
  'paint/text/text.c',
  'view/ban.c',
  'view/field.c',
  'view/keyboard.c',
  'view/message_box.c',
  'view/online.c',
  'view/pictures.c',
  'view/report.c',
  'view/sign_in.c',
  'view/system.c',
  'view/theme.c',
  'view/toast.c',
  'view/ui.c',
  'view/view.c',
  'view/widgets.c',
)
foreach file : page_files
  impure_sources += files('view/pages' / file)
endforeach
