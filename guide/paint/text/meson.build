# Outside a browser, text and pictures need libraries and a font.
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
if not has_renderer
  subdir_done()
endif

libraries += renderer_libraries
impure_sources += scaling_sources
loads_libraries = not is_windows
impure_sources += files('../../../io/system' / system_folder / 'fonts.c')
foreach name, file : fonts
  impure_sources += custom_target(name,
    input: file, output: name + '.c', command: [embed, name, '@INPUT@'], capture: true)
endforeach
impure_sources += files('fonts.c', 'glyphs.c', 'shaping.c')
