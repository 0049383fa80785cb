/* profiles.json: the local profiles that all of a user's games share, and may edit. */
#ifndef IO_FILES_ROSTER_H
#define IO_FILES_ROSTER_H

#include "events/roster.h"
#include "io/file.h"

/*
 * A missing file is an empty roster, and so is `roster` after a failure.
 * Errors: PLAYLOG_DAMAGED (not a roster), PLAYLOG_STORAGE.
 */
playlog_result roster_read(const char *path, struct roster *roster, playlog_error *error);

/*
 * Durably adds a profile unless it is there, in any case of letters. All else in the file is kept.
 * Errors: PLAYLOG_LIMIT_EXCEEDED (full), PLAYLOG_DAMAGED (left untouched), PLAYLOG_STORAGE.
 */
playlog_result roster_add(const char *path, const char *gamertag, playlog_error *error);

#endif
