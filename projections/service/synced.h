/* What a server keeps for one title, so that each fact counts once, and by when it was earned. */
#ifndef PROJECTIONS_SERVICE_SYNCED_H
#define PROJECTIONS_SERVICE_SYNCED_H

#include "events/commit.h"
#include "events/util/keyed_index.h"

/* The first three members are sequence numbers in one session of one gamer. */
struct session_cursor {
    uint64_t taken;       /* All facts through this one have been synced. */
    uint64_t committed;   /* All ratings through this one have come by CNA's operations. */
    uint64_t changed;     /* This is the last fact that changed an award or a row. */
    playlog_ticks earned; /* Its last rating or stat report has this time. */
};

/* These are the times at which a stat, or a row that keeps the latest, was earned. */
struct earned_times {
    playlog_ticks replaced; /* Nothing earned before this counts any more. */
    playlog_ticks latest;
};

/* A zeroed struct is empty. */
struct synced {
    struct keyed_index sessions; /* by gamer and session id */
    ARRAY(struct session_cursor) cursors;
    struct keyed_index subjects; /* by gamer, and a stat's name or a board's key, mode and season */
    ARRAY(struct earned_times) times;
    /* By gamer, this has a number that moves on whenever their awards or stats change. */
    ARRAY(playlog_ticks) revisions;
    playlog_ticks reset; /* The title's awards were last reset then. */
    uint64_t reset_position;
};

void synced_free(struct synced *synced);

/* These return zeros for what has never been recorded. */
struct session_cursor synced_cursor(const struct synced *synced, gamer_id gamer,
                                    struct span session);
struct earned_times synced_times(const struct synced *synced, gamer_id gamer, struct span subject);
playlog_ticks synced_revision(const struct synced *synced, gamer_id gamer);

/* These find or add an item to change. They return NULL, or false, if memory ran out. */
struct session_cursor *synced_open_cursor(struct synced *synced, gamer_id gamer,
                                          struct span session);
struct earned_times *synced_open_times(struct synced *synced, gamer_id gamer, struct span subject);
bool synced_revise(struct synced *synced, gamer_id gamer, playlog_ticks now);

/*
 * Reads the identity of a rating from the request ID of its commit, which playlog makes as
 * SESSION-SEQUENCE-cATTEMPT in hex. Returns false for any other ID.
 */
bool identity_of_commit_id(struct span id, struct session_id *session, uint64_t *sequence);

/* These write and read its part of an image. Reading returns false if memory ran out. */
void synced_put(struct buffer *out, const struct synced *synced);
bool synced_get(struct reader *in, gamer_id last_gamer, struct synced *synced);

#endif
