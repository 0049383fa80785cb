/* A game's day is a list of steps that may each fail and be retried. Their claims are counted. */
#ifndef TESTS_FAULTS_SUPPORT_STEPS_H
#define TESTS_FAULTS_SUPPORT_STEPS_H

#include "tests/faults/support/game.h"

#define STEPS_STORE "saves/store"

struct player {
    playlog_client *client;
    playlog_gamer gamer;
    playlog_error error; /* The step that has just failed sets this. */
    struct notice_counts notices;

    uint32_t awards; /* This many were acknowledged. Each has the next number. */
    int64_t ratings;
    int64_t doubtful_ratings; /* They failed, but may have been written all the same. */
    int64_t laps_reported;
    int64_t laps_saved;
    bool has_imported;
    bool has_bundle;
};

struct step {
    const char *name;
    playlog_result (*run)(struct player *player);
};

/* Each list ends with an empty step, and leaves the client closed. */
extern const struct step brief_steps[];
extern const struct step everyday_steps[];
extern const struct step growing_steps[];

/* Writes the title and CNA's files. */
void steps_prepare(void);

/* Reads through the client, and through the log beneath it. */
void require_old_data(struct player *player, bool reads_log);

/* Checks, after the last step, that the store has all that was acknowledged. */
void require_all_that_was_claimed(const struct player *player);

#endif
