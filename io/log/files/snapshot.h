/* Snapshot files cache stored state, so that opening does not fold the whole log. */
#ifndef IO_LOG_FILES_SNAPSHOT_H
#define IO_LOG_FILES_SNAPSHOT_H

#include "io/log/log.h"

/* Identifies the commit at a position, so that a cache can tell whether it belongs to this log. */
playlog_result identify_commit(struct log *log, uint64_t position, struct digest *identity,
                               playlog_error *error);

/*
 * Stores the image of the state at `position`, and deletes all but the two newest snapshots. If
 * someone has been erased since then it holds their name, and is dropped instead.
 */
playlog_result snapshot_write(struct log *log, uint64_t position, struct span image,
                              playlog_error *error);

/*
 * Puts into `image` the newest snapshot at or before `through` that is intact and belongs to this
 * log's history. Returns its position, or 0 if there is none.
 */
uint64_t snapshot_read(struct log *log, uint64_t through, struct buffer *image);

#endif
