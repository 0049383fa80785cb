/* This game makes seeded random calls, also from its callbacks, and notes all that it is told. */
#ifndef TESTS_HISTORY_RANDOM_GAME_H
#define TESTS_HISTORY_RANDOM_GAME_H

#include "events/util/bytes.h"
#include "events/util/dice.h"

#include <playlog/playlog.h>

struct random_game {
    playlog_client *client;
    struct dice seed;
    /* It is not replayed, so what is drawn from it goes through playlog_replayable. */
    struct dice noise;
    playlog_ticks now;
    uint32_t frame;
    uint32_t depth;
    playlog_operation kept;
    uint32_t signed_in; /* It has a bit for each gamertag that it has ever tried to sign in. */
    struct buffer trace;
    size_t skipped; /* A replay from a checkpoint lacks so many bytes of the trace. */
};

/* Writes one of several versions of its title into the working directory. */
playlog_result random_game_write_title(uint32_t version, playlog_error *error);

/* Set `seed` and `noise` first. The clock in `options` is replaced. */
playlog_result random_game_open(struct random_game *game, playlog_options options,
                                playlog_error *error);
void random_game_frame(struct random_game *game);

#endif
