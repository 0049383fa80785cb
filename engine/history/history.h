/* Stored state as it was at any position of a log. */
#ifndef ENGINE_HISTORY_HISTORY_H
#define ENGINE_HISTORY_HISTORY_H

#include "io/log/log.h"
#include "projections/state.h"

#define LOG_END UINT64_MAX

struct history {
    struct log *log;
    bool uses_snapshots;
    uint64_t snapshot_position; /* of the snapshot last read or written; 0 if none */
    size_t snapshot_size;
};

/* Fills an empty state with the fold of the log through a position. Free it in any case. */
playlog_result history_load(struct history *history, uint64_t through, struct state *state,
                            playlog_error *error);

/* Whether a log is a server's. An empty one is not yet. */
playlog_result history_is_served(struct log *log, bool *is_served, playlog_error *error);

#define fail_served(log, error, instead)                                                       \
    fail((error), PLAYLOG_INVALID_OPERATION, "%s is a server's store; %s", log_directory(log), \
         (instead))

/* Brings a state forward. */
playlog_result history_advance(struct log *log, uint64_t through, struct state *state,
                               playlog_error *error);

/* If the state needs history, as after a changed rule, folds the log again. */
playlog_result history_settle_boards(struct log *log, struct state *state, playlog_error *error);

/* Does that into the empty `again`, up to the position of `outdated`. Free `again` in any case. */
playlog_result history_refold(struct log *log, const struct state *outdated, struct state *again,
                              playlog_error *error);

/* Whether folding the events since the last snapshot costs more than a new one would. */
bool history_wants_snapshot(const struct history *history, uint64_t position);

playlog_result history_save_snapshot(struct history *history, struct state *state,
                                     playlog_error *error);

playlog_result state_hash(struct state *state, struct digest *hash, playlog_error *error);

#endif
