/* Salvage works out which of the commits and segments in a data file are its true history. */
#ifndef ENGINE_RECOVERY_CHAIN_H
#define ENGINE_RECOVERY_CHAIN_H

#include "io/log/disk/salvage_scan.h"
#include "io/log/read.h"

/* A fragment is an intact commit or segment. */
struct fragment {
    const struct frame *frame;
    uint64_t last_position;
    struct digest hash;        /* This is its last commit's hash. */
    playlog_ticks first_stamp; /* These two are 0 if none of its commits was stamped in this log. */
    playlog_ticks last_stamp;
    gamer_id first_gamer; /* These two are 0 if it introduces nobody. */
    gamer_id last_gamer;
    gamer_id highest_gamer; /* No event in it names a higher id. */
    gamer_id gamers_before; /* This many gamers must exist when it begins. */
    bool is_chosen;
};

struct chain {
    ARRAY(struct fragment) fragments; /* They are in order, but may have gaps between them. */
    uint64_t end;                     /* The log is known to have reached this position. */
    gamer_id gamers;                  /* The log is known to have had this many gamers. */
};

/* Picks the chain's fragments, which point into the scan. Free `fragments.items` in any case. */
playlog_result chain_recover(const struct salvage_scan *scan, struct chain *chain,
                             playlog_error *error);

/*
 * Replaces the batch with the fragment's commits, which have no names yet.
 * Errors, with no message: PLAYLOG_DAMAGED, PLAYLOG_NO_MEMORY.
 */
playlog_result fragment_unpack(struct fragment *fragment, struct batch *batch);

#endif
