/* Stored state: the fold of the log's first `position` events. */
#ifndef PROJECTIONS_STATE_H
#define PROJECTIONS_STATE_H

#include "events/codec.h"
#include "events/commit.h"
#include "events/roster.h"
#include "projections/awards.h"
#include "projections/boards/boards.h"
#include "projections/outbox.h"
#include "projections/preferences.h"
#include "projections/stats.h"

/* Zero is the state of an empty log. */
struct state {
    uint64_t position;
    struct names gamers; /* numbered by gamer_id */
    struct roster roster;
    struct preferences preferences;
    struct catalog catalog;
    struct awards awards;
    struct stats stats;
    struct boards boards;
    struct outbox outbox;
    struct service *service; /* NULL unless it is a server's store, whose titles are in there */
    uint32_t chosen_title;   /* 0 unless it has been made the view of one of those */
    ARRAY(gamer_id) erased;  /* in rising order; their names are empty */
    uint64_t merged_through; /* the position of the last `merge`; 0 if there is none */
    bool is_reordered;       /* Set while it is folded in order of stamps, for a merge. */
};

void state_free(struct state *state);

/* Whether an event has changed what earlier ones mean, so that the log must be folded again. */
static inline bool state_needs_history(const struct state *state)
{
    return state->boards.needs_history;
}

/* Whether folding this event can bring that about. */
bool event_rewrites_history(const struct event *event);

bool state_is_erased(const struct state *state, gamer_id gamer);

/*
 * Folds the next event. `outcome` may report a refusal, such as an overflow; that is
 * a fold like any other.
 * Errors, which change nothing: PLAYLOG_DAMAGED, PLAYLOG_NO_MEMORY.
 */
playlog_result state_fold(struct state *state, const struct event *event, struct origin origin,
                          struct outcome *outcome);

/* Adds the gamers that a commit introduces, if `gamers` lacks them. Errors: as state_fold. */
playlog_result gamers_add(struct names *gamers, const struct commit *commit);

/* How far gamers_introduce has come with a commit. Start from zero, also after an error. */
struct introduction {
    struct reader row;
    uint32_t done;
};

/* The same, `limit` at a time. They all appear with the last, so no state has only some. */
playlog_result gamers_introduce(struct names *gamers, const struct commit *commit,
                                struct introduction *progress, uint32_t limit);

/*
 * Folds the commit's events after the state's position, up to `through` at most.
 * Errors: as state_fold; the events before the faulty one stay folded.
 */
playlog_result state_fold_commit(struct state *state, const struct commit *commit,
                                 uint64_t through);

/* The same for its events at positions `first` to `last`, whatever the state's own position. */
playlog_result state_fold_events(struct state *state, const struct commit *commit, uint64_t first,
                                 uint64_t last, uint64_t *stopped_at);

#endif
