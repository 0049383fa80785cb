/* Stored state: the fold of the log's first `position` events. */
#ifndef PROJECTIONS_STATE_H
#define PROJECTIONS_STATE_H

#include "events/codec.h"
#include "events/commit.h"
#include "events/roster.h"
#include "projections/awards.h"
#include "projections/boards/boards.h"
#include "projections/stats.h"

/* Zero is the state of an empty log. */
struct state {
    uint64_t position;
    struct names gamers; /* numbered by gamer_id */
    struct roster roster;
    struct catalog catalog;
    struct awards awards;
    struct stats stats;
    struct boards boards;
};

void state_free(struct state *state);

/*
 * Folds the event at `position + 1`. `outcome` may report a refusal, such as an overflow; that is
 * a fold like any other.
 * Errors, which change nothing: PLAYLOG_DAMAGED, PLAYLOG_NO_MEMORY.
 */
playlog_result state_fold(struct state *state, const struct event *event, struct outcome *outcome);

/* Adds the gamers that a commit introduces, if `gamers` lacks them. Errors: as state_fold. */
playlog_result gamers_add(struct names *gamers, const struct commit *commit);

/*
 * Folds the commit's events after the state's position, up to `through` at most.
 * Errors: as state_fold; the events before the faulty one stay folded.
 */
playlog_result state_fold_commit(struct state *state, const struct commit *commit,
                                 uint64_t through);

#endif
