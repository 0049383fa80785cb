# Each tool's man page and completions are printed by a program that is linked with its tables.
describer = static_library('describer', 'main.c', 'program.c',
  'formats/bash.c', 'formats/fish.c', 'formats/roff.c', 'formats/zsh.c',
  dependencies: internals)

tool_tables = {'objects': tool.extract_objects(command_sources)}
described = {'playlog': {'section': '1', 'tables': tool_tables}}
if is_variable('playlogd')
  described += {
    'playlogd': {'section': '8', 'tables': {'link_with': transport}},
    'playlog-admin': {'section': '8', 'tables': {'link_with': [executor, rules]}},
  }
endif

descriptions = []
data = get_option('datadir')
foreach name, program : described
  describe = executable('describe-' + name, 'programs' / name + '.c',
    link_whole: describer, dependencies: service_core, kwargs: program['tables'])
  page = name + '.' + program['section']
  # The template, the file, and where that is installed.
  foreach file : [
    [page, page, get_option('mandir') / 'man' + program['section']],
    ['completion.bash', name + '.bash', data / 'bash-completion/completions'],
    ['completion.zsh', '_' + name, data / 'zsh/site-functions'],
    ['completion.fish', name + '.fish', data / 'fish/vendor_completions.d'],
  ]
    descriptions += custom_target(input: 'templates' / file[0], output: file[1],
      command: [describe, '@INPUT@'], capture: true, install: true, install_dir: file[2])
  endforeach
endforeach
