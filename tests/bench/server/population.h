/* A server's store, with a title and many accounts that each have a row on its board. */
#ifndef TESTS_BENCH_SERVER_POPULATION_H
#define TESTS_BENCH_SERVER_POPULATION_H

#include "tests/bench/harness/work.h"

#define GAME "bench"
#define PASSWORD "bench-password"

enum {
    ACHIEVEMENT_COUNT = 12
};

/* Creates DATABASE. Usernames and gamertags are those of gamer_name, and keys of subject_name. */
void population_create(const struct work *work);

/* Does the same, but leaves the board empty. */
void population_create_unranked(const struct work *work);

#endif
