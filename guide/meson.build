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

wanted = get_option('renderer')
renderer_libraries = [
  dependency('freetype2', required: wanted, include_type: 'system'),
  dependency('harfbuzz', required: wanted, include_type: 'system'),
  dependency('icu-uc', required: wanted, include_type: 'system'),
  dependency('libunibreak', required: wanted, include_type: 'system'),
]
if not is_windows
  # It is loaded when first needed, so only its headers are used here.
  fontconfig = dependency('fontconfig', required: wanted, include_type: 'system')
  renderer_libraries += fontconfig.partial_dependency(compile_args: true, includes: true)
endif
fonts = {
  'inter_regular': get_option('font_directory') / 'Inter-Regular.otf',
  'inter_semibold': get_option('font_directory') / 'Inter-SemiBold.otf',
}

has_renderer = has_pictures
foreach library : renderer_libraries
  has_renderer = has_renderer and library.found()
endforeach
foreach name, file : fonts
  if not import('fs').is_file(file)
    assert(not wanted.enabled(), file + ' is missing; install Inter, or set -Dfont_directory')
    has_renderer = false
  endif
endforeach
summary('Guide renderer', has_renderer)
if not has_renderer
  impure_sources += files('view/absent.c')
  tool_sources += scaling_sources
  subdir_done()
endif

libraries += renderer_libraries
impure_sources += scaling_sources
loads_libraries = not is_windows
impure_sources += files('../io/system' / system_folder / 'fonts.c')
foreach name, file : fonts
  impure_sources += custom_target(name,
    input: file, output: name + '.c', command: [embed, name, '@INPUT@'], capture: true)
endforeach
impure_sources += files(
  'decimal_separator.c',
  'paint/atlas.c',
  'paint/canvas.c',
  'paint/icons.c',
  'paint/raster.c',
  'paint/text/fonts.c',
  'paint/text/glyphs.c',
  'paint/text/shaping.c',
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
