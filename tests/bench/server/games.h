/* Games that play against the real server, through the public calls. */
#ifndef TESTS_BENCH_SERVER_GAMES_H
#define TESTS_BENCH_SERVER_GAMES_H

#include "tests/bench/server/servers.h"
#include "tests/bench/sides/game.h"

/* Starts a server with an account for each of the work's gamers. */
struct running start_serving(const struct work *work);

/* Runs one update and the pause after it, and returns how long the update took. */
double run_frame(const struct game *game, int64_t since_ns);

struct game open_online(const char *store, uint16_t port, uint64_t flags);

/* Updates until nothing is on its way to the server or the disk. */
void settle(const struct game *game);

/* Opens a game, signs the account in, and settles. */
struct game sign_in(const char *store, uint16_t port, uint32_t gamer);

#endif
