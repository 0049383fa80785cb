/* A game's day as steps that may each fail and be tried again, with a tally of what they claim. */
#ifndef TESTS_FAULTS_SUPPORT_ERRANDS_H
#define TESTS_FAULTS_SUPPORT_ERRANDS_H

#include "tests/faults/support/game.h"

#define ERRANDS_STORE "saves/store"

struct player {
    playlog_client *client;
    playlog_gamer gamer;
    playlog_error error; /* of the step that has just failed */
    struct notice_counts notices;

    uint32_t awards; /* that were acknowledged; each has the next number */
    int64_t ratings;
    int64_t doubtful_ratings; /* They failed, but may have been written all the same. */
    int64_t laps_reported;
    int64_t laps_saved;
    bool has_imported;
    bool has_bundle;
};

struct errand {
    const char *name;
    playlog_result (*run)(struct player *player);
};

/* Each list ends with an empty errand, and leaves the client closed. */
extern const struct errand brief_errands[];
extern const struct errand everyday_errands[];
extern const struct errand growing_errands[];

/* Writes the title and CNA's files. */
void errands_prepare(void);

/* Reads through the client, and through the log beneath it. */
void require_old_data(struct player *player, bool reads_log);

/* After the last errand. */
void require_all_that_was_claimed(const struct player *player);

#endif
