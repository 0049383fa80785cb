/* The requests that the generated players make. */
#ifndef TESTS_BENCH_SERVER_PLAYERS_H
#define TESTS_BENCH_SERVER_PLAYERS_H

#include "tests/bench/harness/work.h"
#include "tests/bench/server/load.h"

enum {
    ID_DIGITS = 32,
    TOKEN_DIGITS = 64,
    SIGNED_IN_MAX = 100000,
};

struct credentials {
    char id[ID_DIGITS + 1];
    char token[TOKEN_DIGITS + 1];
};

/* This is what the player on one connection is in the middle of. */
struct player_slot {
    uint32_t gamer;
    char gameplay[ID_DIGITS + 1]; /* It is empty unless an epoch is open. */
};

struct players {
    struct work work;
    struct credentials *signed_in; /* Only the first gamers are signed in. */
    uint32_t signed_in_count;
    uint32_t run; /* Request IDs and choices must differ from those of earlier rows. */
    uint64_t requests;
    struct player_slot slots[LOAD_CONNECTIONS];
};

/* Moves to the directory of a store with this many gamers, which the first caller creates. */
struct players players_enter(const struct work *work);

/* Returns a load of 70% reads and 30% durable writes, each by a random player. */
struct load players_mix(struct players *players, uint16_t port);

/* Returns a load that submits scores as CNA's clients do, each with a begin and a commit. */
struct load players_scoring(struct players *players, uint16_t port);

/* Returns a load that only reads pages of the board, each around a random gamer. */
struct load players_paging(struct players *players, uint16_t port);

/* Copies digits from an answer. `start` runs up to the first of them. */
void copy_digits(char *to, size_t count, struct span body, const char *start);

/* Opens an event channel, and waits for its welcome. */
struct raw_connection players_open_channel(const struct players *players, uint32_t index,
                                           uint16_t port);

#endif
