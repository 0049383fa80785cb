/*
 * A hold keeps a session's tapes out of the budget, as a server may ask for a run that is on them.
 * It is an empty file among those tapes, so it outlasts a crash, and every process sees it.
 */
#ifndef IO_LOG_FILES_TAPE_HOLDS_H
#define IO_LOG_FILES_TAPE_HOLDS_H

#include "io/log/files/tape_folder.h"

struct tape_hold {
    struct session_id session;
    uint64_t holder; /* Several may hold one session. */
};

playlog_result tape_hold_place(const char *store, const struct tape_hold *hold,
                               playlog_error *error);
void tape_hold_release(const char *store, const struct tape_hold *hold);

/* Returns whether a file of the folder is a hold, and if so reads it. */
bool tape_hold_parse(const struct listed_tape_file *file, struct tape_hold *hold);

#endif
