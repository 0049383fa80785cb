/* A game that plays against the real playlogd, on a machine of its own. */
#ifndef TESTS_ONLINE_SUPPORT_PLAYER_H
#define TESTS_ONLINE_SUPPORT_PLAYER_H

#include "tests/engine/game.h"
#include "tests/service/support/server.h"

#define PLAYER_PASSWORD "tide-and-timber"

/* The title in `title` is provisioned as GAME, Pell and Ivo have accounts, and the server runs. */
#define ONLINE_SUITE(name) SERVICE_SUITE_FROM(name, online_enter)
void online_enter(void);

/* The username is the gamertag. */
void add_account(const char *gamertag);

/* On the port that it had. One that is running is stopped first. */
void server_come_back(void);

/* Set `machine`: a folder that holds its store and its credentials. It must not move while open. */
struct player {
    const char *machine;
    struct game game;
};

/* Also makes that machine's home the process's, for what is opened next. */
playlog_options player_options(struct player *player);

/* Nobody is signed in until the first updates have restored them. */
void player_open(struct player *player);

/* Opens, signs the account in, waits for its lists, and forgets what it has heard. */
void player_start(struct player *player, const char *gamertag);

/* Waits until nothing of the player's is on its way. */
void player_settle(struct player *player);

/* These count the outbox's entries, and wait until there are none. */
uint32_t game_queued(const struct game *game, playlog_gamer gamer);
void player_empty_outbox(struct player *player);

/* Closes, and asserts that the session replays as identical. */
void player_close(struct player *player);

const char *player_store(const struct player *player);

/* As a secret: any 64 hex digits, which is what every token and ticket is. */
#define ANY_TOKEN "a token or a ticket"

/* Asserts that no file under the path has these bytes, and no event of a store or bundle there. */
void assert_keeps_no(const char *store, const char *secret);

#endif
