tool_sources += files('html.c', 'parse_time.c', 'text.c')
