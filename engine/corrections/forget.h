/*
 * Erasing a person from a store, on which games may be running. A tombstone in the log takes away
 * their progress; then their text is removed from every file. The name leaves the side table last,
 * so that if a run is cut off, the next one still knows which name to remove.
 */
#ifndef ENGINE_CORRECTIONS_FORGET_H
#define ENGINE_CORRECTIONS_FORGET_H

#include "io/files/settings.h"
#include "io/log/log.h"
#include "projections/state.h"

struct forgotten {
    bool was_known; /* to the log, a tape or a roster */
    bool was_in_shared_roster;
};

/*
 * Erases the person of this name, as person.h reads it, and finishes all erasures. Blocks.
 * Errors: PLAYLOG_INVALID_ARGUMENT (several have it), and those of opening, writing and scrubbing.
 */
playlog_result forget_gamer(const struct locations *locations, const char *gamertag,
                            struct forgotten *forgotten, playlog_error *error);

/* Leave the last two members zero. */
struct erasures {
    bool includes_finished;    /* Set this to look again for text of those whose names have gone. */
    struct log *restored;      /* If set, this merged copy may have come with its whole folder. */
    const char *shared_roster; /* If set, the erased profiles have just left this roster too. */
    /* If set, this is told each name while the store still has it. */
    void (*before_removal)(void *context, const char *name);
    void *context;
    bool has_removed_name;
    bool has_deleted_snapshots;
};

/*
 * Removes the text of each gamer who has a tombstone, as a merge may have brought one over, and
 * scrubs the data file. The caller must have closed its own session.
 */
playlog_result finish_erasures(struct log *log, struct erasures *erasures, playlog_error *error);

/*
 * A game records only the tombstone of an account that its server has erased. If the state shows
 * one whose name is still stored, this does the rest as forget_gamer would.
 */
playlog_result finish_account_erasures(struct log *log, const struct state *state,
                                       playlog_error *error);

#endif
