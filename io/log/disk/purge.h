/* These functions durably remove what a store on disk still holds of deleted things. */
#ifndef IO_LOG_DISK_PURGE_H
#define IO_LOG_DISK_PURGE_H

#include "events/util/names.h"
#include "io/log/log.h"

/*
 * Zeroes all that deleted records have left in the data file. Others may be reading and writing.
 * Errors: PLAYLOG_INVALID_OPERATION (a reader stays on old pages), PLAYLOG_DAMAGED,
 * PLAYLOG_STORAGE.
 */
playlog_result log_scrub(struct log *log, playlog_error *error);

/* Deletes all snapshots, and the files that crashes have left half written. */
playlog_result purge_caches(struct log *log, playlog_error *error);

/*
 * Deletes the tapes of these sessions, listed as raw ids, and any tape that holds `text`, which may
 * be empty. That of a running session is zeroed instead.
 */
playlog_result purge_tapes(struct log *log, const struct names *sessions, struct span text,
                           playlog_error *error);

/* Deletes a server's index. Do that after the log has lost the text, or a new one would have it. */
playlog_result purge_index(struct log *log, playlog_error *error);

#endif
