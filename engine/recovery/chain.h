/* Telling which of the commits and segments in a wreck are its history. */
#ifndef ENGINE_RECOVERY_CHAIN_H
#define ENGINE_RECOVERY_CHAIN_H

#include "io/log/disk/salvage_scan.h"
#include "io/log/read.h"

/* An intact commit or segment. */
struct fragment {
    const struct frame *frame;
    uint64_t last_position;
    struct digest hash;        /* of its last commit */
    playlog_ticks first_stamp; /* These two are 0 if none of its commits was stamped in this log. */
    playlog_ticks last_stamp;
    gamer_id first_gamer; /* These two are 0 if it introduces nobody. */
    gamer_id last_gamer;
    gamer_id highest_gamer; /* that it mentions */
    gamer_id gamers_before; /* how many must have been introduced when it begins */
    bool is_chosen;
};

struct chain {
    ARRAY(struct fragment) fragments; /* in order; there may be gaps between them */
    uint64_t end;                     /* the last position that the log is known to have had */
    gamer_id gamers;                  /* how many it is known to have had */
};

/* The chain borrows from the wreck. Free `pieces.items` in any case. */
playlog_result chain_recover(const struct salvage_scan *scan, struct chain *chain,
                             playlog_error *error);

/*
 * Replaces the batch with the piece's commits, which have no names yet.
 * Errors, with no message: PLAYLOG_DAMAGED, PLAYLOG_NO_MEMORY.
 */
playlog_result fragment_unpack(struct fragment *fragment, struct batch *batch);

#endif
