/* Clients for the example game, whose `struct game` cannot meet that of tests/engine/game.h. */
#ifndef TESTS_ONLINE_DUELIST_H
#define TESTS_ONLINE_DUELIST_H

#include <playlog/playlog.h>

/* The server runs with the example's title, its duel board, and accounts for Pell and Ivo. */
void duel_enter(void);

/* Signs in Pell for 0 and Ivo for 1. With a bundle it is a replay. */
playlog_client *duelist_open(int number, const char *bundle);

/* Asserts that the session replays as identical. */
void duelist_close(int number);

#endif
