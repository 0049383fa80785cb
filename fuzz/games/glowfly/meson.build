# These have a folder of their own, as a title's files are looked for beside its executable.
title = custom_target(output: 'GamerServices',
  input: [examples / 'glowfly/GamerServices/Achievements.json',
          examples / 'glowfly/GamerServices/Leaderboards.json'],
  command: ['cp', '-RT', examples / 'glowfly/GamerServices', '@OUTPUT@'], build_by_default: true)
planted_games += title

# The linker takes from this only the files that have not been replaced.
sound_glowfly = static_library('sound_glowfly',
  objects: glowfly.extract_all_objects(recursive: false))
foreach name, settings : glowfly_bugs
  planted_games += executable(name, link_with: sound_glowfly, dependencies: playlog_sdl2,
    include_directories: include_directories('../../../docs/examples/glowfly'), kwargs: settings)
endforeach
