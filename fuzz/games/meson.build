# Builds a game for each bug of bugs.txt, named after it.
plant = executable('plant', 'plant.c', native: true, override_options: ['b_sanitize=none'])
examples = meson.project_source_root() / 'docs' / 'examples'
can_sanitize = (get_option('b_sanitize') != 'thread'
  and compiler.has_link_argument('-fsanitize=address,undefined'))

planted_games = []
glowfly_bugs = {}
foreach line : import('fs').read('bugs.txt').split('\n')
  words = line.split()
  is_sanitized = 'sanitized' in words
  if words.length() == 0 or words[0] in ['#', '-', '+'] or (is_sanitized and not can_sanitize)
    continue
  endif
  settings = {
    'sources': custom_target(input: ['bugs.txt', examples / words[1]], output: words[0] + '.c',
      command: [plant, '@INPUT0@', words[0], '@INPUT1@'], capture: true),
    'c_args': ['-w', '-UNDEBUG', '-include', 'assert.h', '-include', 'string.h'],
    'override_options': ['optimization=0'] + (is_sanitized ? ['b_sanitize=address,undefined'] : []),
  }
  if words[1].startswith('glowfly/')
    glowfly_bugs += {words[0]: settings}
  else
    planted_games += executable(words[0], dependencies: playlog, kwargs: settings)
  endif
endforeach
if has_example_game
  subdir('glowfly')
endif
