/*
 * LMDB's files depend on the word size, so a 32-bit and a 64-bit process cannot share them. One
 * that may write converts the data file, once it has the store to itself. Any other reads a private
 * copy.
 */
#ifndef IO_LOG_DISK_WORD_SIZE_H
#define IO_LOG_DISK_WORD_SIZE_H

#include "io/log/disk/environment.h"

/*
 * Comes before opening the data file. Afterwards that has this process's word size and keeps it, or
 * else the environment is open on a copy, and `log.is_copy` is set.
 * Errors: PLAYLOG_STORAGE, PLAYLOG_DAMAGED, PLAYLOG_NEWER_FORMAT, PLAYLOG_NO_MEMORY.
 */
playlog_result word_size_settle(struct environment *environment, enum log_opening opening,
                                playlog_error *error);

/* Keeps others from converting the store, if it has a lock file. Returns false if one is doing so.
 */
bool word_size_hold(struct environment *environment);

/* Ends that, or deletes the copy. LMDB's handle must be closed. */
void word_size_release(struct environment *environment);

#endif
