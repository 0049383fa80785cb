# The browser's canvas draws text and pictures, so the Guide needs no library or font there.
has_renderer = get_option('renderer').allowed()
if has_renderer
  impure_sources += files('lines.c', 'pictures.c', 'shaping.c')
  web_libraries += 'guide/paint/browser/canvas.js'
endif
