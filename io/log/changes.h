/*
 * A store's files may be deleted, replaced or overwritten while it is open. The log then puts its
 * own data back, or takes up the new file if that has all of it. Failing both, each write fails and
 * says why.
 */
#ifndef IO_LOG_CHANGES_H
#define IO_LOG_CHANGES_H

#include "io/log/log.h"

#define DATA_FILE "data.mdb"

/* Each folder in this one is a copy of the store, with commits that the store may lack. */
#define UNMERGED_FOLDER "unmerged"

/*
 * Does as log_open with LOG_CREATE, but a lock file without a data file is PLAYLOG_DAMAGED. A power
 * cut can leave that of a new store, and a game must then start with nobody there to mend it.
 */
playlog_result log_open_served(const char *directory, struct log **log, playlog_error *error);

/*
 * The first does the same, but checks only the pages that a commit would change, which takes no
 * longer in a large store. The second checks the rest, and must come before a read of the whole
 * log.
 */
playlog_result log_open_briefly(const char *directory, struct log **log, playlog_error *error);
playlog_result log_finish_checking(struct log *log, playlog_error *error);

/*
 * These make the log keep a spare against overwriting, and move a different data file to
 * UNMERGED_FOLDER to make way for its own. A game must merge what appears there.
 * Errors: PLAYLOG_NOT_AVAILABLE (a server must be the only such keeper).
 */
void log_keep_for_game(struct log *log);
playlog_result log_keep_for_server(struct log *log, playlog_error *error);

/* Copies a little more of a long log into its spare. Returns whether to call it again at once. */
bool log_fill_spare(struct log *log);

/* Copies others' commits into the spare. They wait for that, so an idle keeper calls it often. */
playlog_result log_update_spare(struct log *log, playlog_error *error);

/* Has every open log distrust its map until it has checked its file. A signal's handler may call
 * it. */
void log_note_mapping_fault(void);

/* Deals with changed files now, for a caller that is idle. Errors: PLAYLOG_STORAGE. */
playlog_result log_check_files(struct log *log, playlog_error *error);

/* Describes the latest change that was mended, if there has been one since `*seen`, and sets that.
 */
bool log_take_change(struct log *log, uint32_t *seen, playlog_error *change);

#endif
