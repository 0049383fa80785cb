/* The smallest game that can be proven. It adds up a step in each frame, and rates at a 0. */
#ifndef TESTS_ONLINE_PROOFS_TALLY_H
#define TESTS_ONLINE_PROOFS_TALLY_H

#include <playlog/playlog.h>

#define TALLY_BOARD "tally"
#define TALLY_RACE INT32_MIN /* This step adds nothing, and fetches the leader's ghost. */

struct tally_game {
    playlog_client *client;
    int64_t total;
    int64_t bonus;     /* A forger's game, or a changed build, adds this to its rating. */
    int32_t column;    /* A forger's game gives a column this value. */
    const char *board; /* NULL stands for TALLY_BOARD. */
};

/* Runs one frame. Returns false once a replay is over. */
bool tally_frame(struct tally_game *game, int32_t step);

#endif
