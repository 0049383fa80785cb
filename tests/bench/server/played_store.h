/* A server's store after half a year of Glowfly, with all that the console shows. */
#ifndef TESTS_BENCH_SERVER_PLAYED_STORE_H
#define TESTS_BENCH_SERVER_PLAYED_STORE_H

#include "tests/bench/harness/work.h"

#define OPERATOR_NAME "support"
#define OPERATOR_PASSWORD "only-for-measuring"

/* Makes DATABASE, with the work's gamers and `count` events. The first gamer has 0.5% of those. */
void played_store_create(const struct work *work);

#endif
