/*
 * Someone whom one copy of a store has erased may have played on in another. A merge erases them,
 * and gives what they have earned since to a successor, who is a new gamer of the same name.
 */
#ifndef ENGINE_CORRECTIONS_SUCCESSORS_H
#define ENGINE_CORRECTIONS_SUCCESSORS_H

#include "events/commit.h"
#include "io/log/log.h"
#include "projections/state.h"

struct succession {
    /* These are the stamps of tombstones, or 0. Each is later than all that its log had before. */
    playlog_ticks erased_here;
    playlog_ticks erased_there;
    bool has_earned; /* since the other copy erased them */
    gamer_id successor;
};

/* This has a succession for each gamer of one log. Free `by_gamer`. */
struct successions {
    struct succession *by_gamer; /* The first, that of no gamer, stays zero. */
    uint32_t gamers;
};

/* Reads when the log erased each of the state's erased gamers. */
playlog_result successions_read(struct successions *all, struct log *log, const struct state *state,
                                playlog_error *error);

/* Notes that the other copy has erased a gamer, who is not erased here. */
void successions_note_erasure(struct successions *all, gamer_id gamer, playlog_ticks stamp);

/* Sets `has_earned` for each gamer who has earned something in the commit. */
void successions_note_earnings(struct successions *all, const struct commit *commit);

/* Returns whether the commit is later than this log's erasure of the gamer, who must have one. */
bool follows_erasure(const struct successions *all, gamer_id gamer, const struct commit *commit);

/* Returns the successor to whom an event of the commit belongs, or 0. */
gamer_id successor_for(const struct successions *all, const struct commit *commit,
                       const struct event *event);

#endif
