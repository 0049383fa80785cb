/*
 * A store's files may be deleted or replaced while it is open. The log then puts its own data back,
 * or takes up the new file if that has all of it. Failing both, each write fails and says why.
 */
#ifndef IO_LOG_CHANGES_H
#define IO_LOG_CHANGES_H

#include "io/log/log.h"

#define DATA_FILE "data.mdb"

/* Each folder in this one is a copy of the store, with commits that the store may lack. */
#define UNMERGED_FOLDER "unmerged"

/*
 * Promises that the caller merges what appears in UNMERGED_FOLDER. Only then is a different data
 * file moved there, to make way for this log's own.
 */
void log_promise_merging(struct log *log);

/* Deals with changed files now, for a caller that is idle. Errors: PLAYLOG_STORAGE. */
playlog_result log_check_files(struct log *log, playlog_error *error);

/* Describes the latest change that was mended, if there has been one since `*seen`, and sets that.
 */
bool log_take_change(struct log *log, uint32_t *seen, playlog_error *change);

#endif
