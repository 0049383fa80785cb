/*
 * Erasing a person from a store. A tombstone in the log takes away their progress; then their name
 * is removed from every file. It leaves the side table last, so that if a run is cut off, the next
 * one still knows which name to remove.
 */
#ifndef ENGINE_CORRECTIONS_FORGET_H
#define ENGINE_CORRECTIONS_FORGET_H

#include "io/files/settings.h"
#include "io/log/log.h"

struct forgotten {
    bool was_known; /* to the log, a tape or the roster in the store */
    bool is_in_shared_roster;
};

/*
 * Erases every gamer of this name, in any case of letters, and finishes all erasures. Blocks.
 * Errors: PLAYLOG_INVALID_OPERATION (a session is running), and those of opening and writing.
 */
playlog_result forget_gamer(const struct locations *locations, const char *gamertag,
                            struct forgotten *forgotten, playlog_error *error);

struct erasures {
    uint32_t finished;
    uint32_t waiting; /* for a running session to end, as it may write the name again */
};

/*
 * Removes the name of each gamer who has a tombstone, as a merge may have brought one over, and
 * scrubs the data file. The caller must have closed its own session.
 */
playlog_result finish_erasures(struct log *log, struct erasures *erasures, playlog_error *error);

#endif
