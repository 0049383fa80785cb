/* Feeds a game the recorded input, with a scenario's variations. */
#ifndef REPLAY_FUZZ_WORLD_FEED_H
#define REPLAY_FUZZ_WORLD_FEED_H

#include "io/simulation/link.h"
#include "replay/fuzz/recorded_input.h"
#include "replay/fuzz/scenario.h"

struct feed {
    const struct recorded_input *input;
    struct track_cursor *cursors; /* one for each track */
    struct buffer value;
};

/* Returns false if memory ran out. Close the feed in any case. */
bool feed_open(struct feed *feed, const struct recorded_input *input, uint64_t seed);
void feed_close(struct feed *feed);

/* Begins an incident that is about the input. */
void feed_vary(struct feed *feed, const struct incident *incident);

/* Answers a GAME_DATA. Returns false if no such data was recorded, so the game keeps its own. */
bool feed_take(struct feed *feed, const struct link_message *question, struct link_message *order);

#endif
