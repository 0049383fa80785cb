/* These functions rebuild stored state as it was at any position of a log. */
#ifndef ENGINE_HISTORY_HISTORY_H
#define ENGINE_HISTORY_HISTORY_H

#include "io/log/log.h"
#include "projections/state.h"

#include <stdatomic.h>

#define LOG_END UINT64_MAX

struct history {
    struct log *log;
    bool uses_snapshots;
    uint64_t snapshot_position; /* The snapshot last read or written is here; 0 is none. */
    size_t snapshot_size;
    const atomic_bool *is_cancelled; /* If there is one, setting it makes a fold fail soon. */
    void (*release_memory)(void);    /* If set, a thread calls it when it has freed what it used. */
};

/* Fills an empty state with the fold of the log through a position. Free it in any case. */
playlog_result history_load(struct history *history, uint64_t through, struct state *state,
                            playlog_error *error);

/* Finds out whether the log is a server's. An empty log is not. */
playlog_result history_is_served(struct log *log, bool *is_served, playlog_error *error);

/* Reports that a command does not apply to a server's store, and what to do instead. */
#define fail_served(log, error, instead)                                                       \
    fail((error), PLAYLOG_INVALID_OPERATION, "%s is a server's store; %s", log_directory(log), \
         (instead))

/* Folds the events after the state's position, up to and including `through`. It never refolds. */
playlog_result history_fold(const struct history *history, uint64_t through, struct state *state,
                            playlog_error *error);

/* Does the same, and then settles the state. */
playlog_result history_advance(struct log *log, uint64_t through, struct state *state,
                               playlog_error *error);

/* Folds the whole log again if an event, such as a changed rule, has altered earlier ones. */
playlog_result history_settle(struct log *log, struct state *state, playlog_error *error);

/* Refolds into the empty `again`, up to the position of `outdated`. Free `again` in any case. */
playlog_result history_refold(const struct history *history, const struct state *outdated,
                              struct state *again, playlog_error *error);

struct scan;

/* Does as scan_next, unless the history has been cancelled. */
playlog_result history_next_commit(const struct history *history, struct scan *scan,
                                   const struct commit **commit, playlog_error *error);

/* Returns whether folding the events since the last snapshot costs more than a new one would. */
bool history_wants_snapshot(const struct history *history, uint64_t position);

/* Writes the state as a snapshot, or as a keyframe of a log in memory. */
playlog_result history_save_snapshot(struct history *history, struct state *state,
                                     playlog_error *error);

/* Writes a snapshot if one is wanted, or would save a refold. A failure only costs time later. */
void history_keep_snapshot(struct history *history, struct state *state);

/* Computes the hash of the state's canonical image. */
playlog_result state_hash(struct state *state, struct digest *hash, playlog_error *error);

#endif
