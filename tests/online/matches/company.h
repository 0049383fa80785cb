/* Up to three machines in a match, against the real server. Pell hosts. */
#ifndef TESTS_ONLINE_MATCHES_COMPANY_H
#define TESTS_ONLINE_MATCHES_COMPANY_H

#include "tests/engine/match.h"
#include "tests/online/support/player.h"

extern struct company {
    struct player pell;
    struct player ivo;
    struct player wren;
} company;

static struct game *const host = &company.pell.game;
static struct game *const guest = &company.ivo.game;
static struct game *const third = &company.wren.game;

/* Updates each that is open. It fails the test after too many tries. */
void update_company(int tries, const char *awaited);

#define await_that(condition)                  \
    for (int tries = 0; !(condition); tries++) \
    update_company(tries, #condition)

void await_heard(struct game *game, const char *part);
void await_roster(struct game *game, const char *roster);
void forget_heard(void);

/* Ivo is signed in too, but has not joined. */
void given_a_host(const playlog_match_options *options);

/* Pell and Ivo, and then Wren as well. */
void given_a_match(const playlog_match_options *options);
void given_three_machines(const playlog_match_options *options);

playlog_result join_first_found(struct game *game, const playlog_match_options *options);

/* Waits until it has started on each machine, and forgets what they have heard. */
void start_game(void);

/* Has that machine read it, and waits for the answer. */
void read_directory(struct game *game);

/* Each that is open. */
void close_company(void);

#endif
