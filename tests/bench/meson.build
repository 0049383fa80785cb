peers = [dependency('sqlite3', required: get_option('bench')),
         dependency('hiredis', include_type: 'system', required: get_option('bench'))]
bench = get_option('bench').require(has_pictures, error_message: 'it needs the feature pictures')
if not peers[0].found() or not peers[1].found() or bench.disabled()
  subdir_done()
endif

# Without the server, its rows are left out.
bench_server = []
if is_variable('playlogd')
  subdir('server')
endif

bench_lan = []
if has_lan
  bench_lan = declare_dependency(compile_args: '-DHAS_LAN',
    sources: files('../support/posix/namespace.c', 'subjects/lan.c'))
endif

fuzzed_game = executable('dig', '../../docs/examples/dig.c', dependencies: playlog)

executable('bench',
  'main.c',
  'table.c',
  '../support/shipped.c',
  'harness/process.c',
  'harness/report.c',
  'harness/scratch.c',
  'harness/trace.c',
  'harness/trial.c',
  'harness/work.c',
  'sides/audio.c',
  'sides/database.c',
  'sides/database_reads.c',
  'sides/game.c',
  'sides/game_reads.c',
  'sides/redis.c',
  'sides/stored.c',
  'sides/tool.c',
  'subjects/browser.c',
  'subjects/csharp.c',
  'subjects/files.c',
  'subjects/frames.c',
  'subjects/fuzzing.c',
  'subjects/guide.c',
  'subjects/history.c',
  'subjects/idle.c',
  'subjects/investigation.c',
  'subjects/opening.c',
  'subjects/ranking.c',
  'subjects/reads.c',
  'subjects/recording.c',
  'subjects/shipped.c',
  'subjects/tool.c',
  'subjects/writes.c',
  c_args: ['-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
           '-DDIG_PATH="@0@"'.format(fuzzed_game.full_path()),
           find_program('dotnet', required: false).found() ? '-DHAS_DOTNET' : [],
           has_voice ? '-DHAS_VOICE' : []],
  dependencies: [internals, peers, bench_server, bench_lan])
