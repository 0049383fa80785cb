/* Stored state: the fold of the log's first `position` events. */
#ifndef PROJECTIONS_STATE_H
#define PROJECTIONS_STATE_H

#include "events/codec.h"
#include "events/commit.h"
#include "events/roster.h"
#include "projections/avatars.h"
#include "projections/awards.h"
#include "projections/boards/boards.h"
#include "projections/bringing.h"
#include "projections/display_names.h"
#include "projections/held.h"
#include "projections/namesakes.h"
#include "projections/outbox.h"
#include "projections/preferences.h"
#include "projections/service/synced.h"
#include "projections/stats.h"

/* A zeroed struct is the state of an empty log. */
struct state {
    uint64_t position;
    struct names gamers; /* numbered by gamer_id */
    struct namesakes namesakes;
    struct roster roster;
    struct display_names display_names;
    struct preferences preferences;
    struct avatars avatars;
    struct catalog catalog;
    struct awards awards;
    struct stats stats;
    struct boards boards;
    struct outbox outbox;
    struct held_ratings held;
    struct bringings bringings;
    struct synced synced;      /* Only a title of a server has anything in it. */
    struct service *service;   /* Only a server's store has one, and its titles are in there. */
    uint32_t chosen_title;     /* The state shows this one of those titles, unless it is 0. */
    ARRAY(gamer_id) erased;    /* They are in rising order, and their names are empty. */
    uint64_t merged_through;   /* the position of the last `merge`; 0 if there is none */
    bool is_reordered;         /* The events are being folded in order of stamps, for a merge. */
    playlog_ticks commit_date; /* That of the commit being refolded for a merge, or else 0. */
    bool is_refolded;          /* A refold made it, and no snapshot has saved that work yet. */
};

void state_free(struct state *state);

/* Returns whether an event has changed what earlier ones mean, so that a refold is needed. */
bool state_needs_history(const struct state *state);

/*
 * A refold starts from an empty state, and takes from `final` what the last corrections say. That
 * must outlast the refold, which state_end_hindsight ends. Returns false if memory ran out.
 */
bool state_take_hindsight(struct state *state, const struct state *final);
void state_end_hindsight(struct state *state);

/* Returns whether folding this event can make a refold necessary. */
bool event_rewrites_history(const struct event *event);

/* Returns the gamer for whom progress under this name counts, or 0. See gamers_find. */
static inline gamer_id state_find_gamer(const struct state *state, struct span name)
{
    return namesakes_owner(&state->namesakes, gamers_find(&state->gamers, name));
}

bool state_is_erased(const struct state *state, gamer_id gamer);

/* Returns the gamer's award that waits in the outbox, under any of its keys, or NULL. */
const struct outbox_entry *state_find_queued_award(const struct state *state, gamer_id gamer,
                                                   struct span key);

/* Folds a catalog. The outcome has `changed` if it renames an achievement anew. */
struct outcome state_fold_catalog(struct state *state, const struct catalog_event *catalog);

/* Counts a title's players. In a game's store, those are its profiles, accounts and imported
 * gamers. */
uint32_t state_count_players(struct state *state);

/*
 * Folds the next event. `outcome` may report a refusal, such as an overflow; that is
 * a fold like any other.
 * Errors, which change nothing: PLAYLOG_DAMAGED, PLAYLOG_NO_MEMORY.
 */
playlog_result state_fold(struct state *state, const struct event *event, struct origin origin,
                          struct outcome *outcome);

/* Adds the gamers that a commit introduces, if `gamers` lacks them. Errors: as state_fold. */
playlog_result gamers_add(struct names *gamers, const struct commit *commit);

/* The progress of gamers_introduce with a commit. Start from zero, also after an error. */
struct introduction {
    struct reader row;
    uint32_t done;
};

/* Does as gamers_add, `limit` gamers at a time. All of them appear together, with the last. */
playlog_result gamers_introduce(struct names *gamers, const struct commit *commit,
                                struct introduction *progress, uint32_t limit);

/*
 * Folds the commit's events after the state's position, up to `through` at most.
 * Errors: as state_fold; the events before the faulty one stay folded.
 */
playlog_result state_fold_commit(struct state *state, const struct commit *commit,
                                 uint64_t through);

/* Folds the commit's events at positions `first` to `last`, whatever the state's position. */
playlog_result state_fold_events(struct state *state, const struct commit *commit, uint64_t first,
                                 uint64_t last, uint64_t *stopped_at);

#endif
