# A title's files are looked for beside its executable.
foreach name : ['Achievements.json', 'Guide.json', 'Leaderboards.json']
  configure_file(input: name, output: name, copy: true)
endforeach
subdir('pictures')
