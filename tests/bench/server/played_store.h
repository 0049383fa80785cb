/* A server's store after half a year of Glowfly, with all that the console shows. */
#ifndef TESTS_BENCH_SERVER_PLAYED_STORE_H
#define TESTS_BENCH_SERVER_PLAYED_STORE_H

#include "tests/bench/harness/work.h"

#define OPERATOR_NAME "support"
#define OPERATOR_PASSWORD "only-for-measuring"
#define FIRST_CRASH_ID "5f0c2a91000000000000000000000000"

/* Makes DATABASE, with the work's gamers and `count` events. The first gamer sends 1 in 200 syncs.
 */
void played_store_create(const struct work *work);

#endif
