/* A backup copies a store while games may be running on it. */
#ifndef ENGINE_RECOVERY_BACKUP_H
#define ENGINE_RECOVERY_BACKUP_H

#include "engine/history/verify.h"

/*
 * Makes a new store in `directory` with the log as it stands at one moment, and the roster if that
 * sits in the store. The copy is verified, and durable, before it takes its name.
 * Errors: PLAYLOG_INVALID_OPERATION (a store is there), PLAYLOG_DAMAGED, PLAYLOG_STORAGE.
 */
playlog_result backup_store(struct log *log, const char *directory, struct verification *copied,
                            playlog_error *error);

#endif
