/* What an ordinary game cannot do to its client: crash it, stall it, or speak for it. */
#ifndef TESTS_ONLINE_MATCHES_MEDDLING_H
#define TESTS_ONLINE_MATCHES_MEDDLING_H

#include "tests/engine/game.h"

/* It says no goodbye to anyone. */
void crash(struct game *game);

/* Takes in what has come, and runs no callback, as when much arrives in one update. */
void take_in_silently(struct game *game);

/* Queues a reliable message of docs/matches.md for every other machine. */
void put_raw_message(struct game *game, struct span message);
#define say_raw(game, literal) \
    put_raw_message((game), (struct span){(literal), sizeof(literal) - 1})

/* Whether the last touch_match_now has had its answer. */
bool has_touched_match(const struct game *game);

#endif
