impure_sources += files(
  'append.c',
  'disk/purge.c',
  'erasure/late_text.c',
  'erasure/redact_log.c',
  'erasure/redactor.c',
  'files/bundle.c',
  'files/data_tape.c',
  'files/reports.c',
  'files/snapshot.c',
  'files/tape.c',
  'files/tape_folder.c',
  'files/tape_holds.c',
  'files/tape_packer.c',
  'files/uploads.c',
  'frame.c',
  'gamers.c',
  'memory.c',
  'notes.c',
  'pack.c',
  'read.c',
  'record_table.c',
  'replica.c',
  'scan.c',
  'transaction.c',
  'writer.c',
)
if is_web
  impure_sources += files('browser/backend.c', 'browser/changes.c')
  foreach name : ['database', 'folder', 'journal', 'page']
    web_libraries += 'io/log/browser' / name + '.js'
  endforeach
  subdir_done()
endif

impure_sources += files(
  'disk/check.c',
  'disk/claims.c',
  'disk/environment.c',
  'disk/open.c',
  'disk/recover.c',
  'disk/scrub.c',
  'disk/spare.c',
  'disk/watch.c',
  'disk/word_size.c',
)
tool_sources += files(
  'disk/backup.c',
  'disk/salvage_scan.c',
  'serving.c',
)
