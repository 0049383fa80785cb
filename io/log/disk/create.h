/* Making a new store that already holds something. */
#ifndef IO_LOG_DISK_CREATE_H
#define IO_LOG_DISK_CREATE_H

#include "io/log/log.h"

/* Writes into an empty log that nobody else can see yet. */
typedef playlog_result log_filler(struct log *log, void *context, playlog_error *error);

/*
 * The store appears whole and durable, or not at all.
 * Errors: PLAYLOG_INVALID_OPERATION (the directory has a store), PLAYLOG_STORAGE, those of `fill`.
 */
playlog_result log_create(const char *directory, log_filler *fill, void *context,
                          playlog_error *error);

#endif
