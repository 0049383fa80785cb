tool_sources += files('achievement.c', 'icons.c', 'import.c', 'stats.c', 'tree.c')
