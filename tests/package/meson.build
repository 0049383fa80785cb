test_sources += files('commands_test.c', 'library_test.c', 'reference_test.c', 'shell.c',
  'structure_test.c')

test_arguments += [
  '-DPROJECT_VERSION="@0@"'.format(meson.project_version()),
  '-DC_COMPILER="@0@"'.format(compiler.cmd_array()[-1]),
  '-DSHARED_LIBRARY="@0@"'.format(shared.full_path()),
  '-DSTATIC_LIBRARY="@0@"'.format(static.full_path()),
  '-DIMPURE_LIBRARY="@0@"'.format(impure.full_path()),
]
test_depends += [shared, static]
test_arguments += '-DADAPTER_FOLDER="@0@"'.format(meson.project_build_root() / 'guide/adapters')
foreach name, adapter : adapters
  test_depends += [adapter['shared'], adapter['static']]
endforeach

test_arguments += '-DDESCRIPTIONS="@0@"'.format(meson.project_build_root() / 'docs/generators/commands')
test_depends += descriptions

# `./dev package` runs these. They are built here too, so that a change of the API shows at once.
trial_games = meson.project_source_root() / '.ci/package/trials/game'
executable('account', trial_games / 'account.c', dependencies: playlog)
if sdl2.found()
  executable('overlay', trial_games / 'overlay.c', dependencies: playlog_sdl2)
endif

test_arguments += '-DWRITE_REFERENCE="@0@"'.format(write_reference.full_path())
test_depends += write_reference
