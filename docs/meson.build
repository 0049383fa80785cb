# The manual, as every package and archive has it.
install_subdir('.', install_dir: documentation_directory / 'docs', install_tag: 'doc',
  strip_directory: true,
  exclude_directories: 'generators',
  exclude_files: [
    'meson.build',
    'examples/meson.build',
    'examples/glowfly/meson.build',
    'examples/glowfly/GamerServices/meson.build',
    'examples/glowfly/GamerServices/pictures/meson.build',
  ])
install_data('../README.md', '../CHANGELOG.md', install_dir: documentation_directory,
  install_tag: 'doc')
