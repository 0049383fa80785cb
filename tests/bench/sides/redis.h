/* Redis's side: one sorted set, in a server of our own on loopback that saves nothing. */
#ifndef TESTS_BENCH_SIDES_REDIS_H
#define TESTS_BENCH_SIDES_REDIS_H

#include "tests/bench/harness/trial.h"

#include <sys/types.h>

struct redis {
    pid_t server;
    struct redisContext *connection;
    uint32_t unread; /* replies; commands are pipelined */
    answer replies;  /* the integers among those read */
};

struct redis redis_start(void);
void redis_stop(struct redis *redis);

/* Submits the work's ratings from `first` on. Returns the time for each inside the server. */
double redis_ingest(struct redis *redis, const struct work *work, uint32_t first, uint32_t count);

/* Finds the places of the gamers of those ratings, and returns the same kind of time. */
double redis_rank(struct redis *redis, const struct work *work, uint32_t first, uint32_t count,
                  answer *places);

double redis_used_bytes(struct redis *redis);

#endif
