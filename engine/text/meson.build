tool_sources += files('html.c', 'text.c')
