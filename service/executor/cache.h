/* A cache in memory whose entries expire. It holds budgets, heartbeats and leases. */
#ifndef SERVICE_EXECUTOR_CACHE_H
#define SERVICE_EXECUTOR_CACHE_H

#include "projections/service/buckets.h"

enum {
    TTL_KEY_SIZE = 32
};

struct ttl_entry {
    struct chained link;
    char key[TTL_KEY_SIZE];
    int64_t ends;      /* The entry expires at this Unix second. */
    union {            /* A cache holds only budgets or only heartbeats. A lease needs neither. */
        int64_t spent; /* A budget has used this much. */
        int64_t last_seen; /* A heartbeat was last heard then. */
    };
    bool has_voice;
};

/* Zero is an empty cache. All of a cache's keys must have one size. */
struct ttl_cache {
    struct buckets buckets;
    uint64_t seed;
    int64_t swept;
};

void ttl_cache_free(struct ttl_cache *cache);

/* Returns the entry with this key, or NULL. An expired entry is found until it is swept. */
struct ttl_entry *ttl_cache_find(const struct ttl_cache *cache, struct span key);

/* Returns the unexpired entry, else a blank one that lasts until `ends`; NULL without memory. */
struct ttl_entry *ttl_cache_open(struct ttl_cache *cache, struct span key, int64_t now,
                                 int64_t ends);

/* Frees the expired entries, unless that was done within the last `period` seconds. */
void ttl_cache_sweep(struct ttl_cache *cache, int64_t now, int64_t period);

struct number_pair {
    uint64_t first;
    uint64_t second;
};

/* Returns a key for two numbers, which borrows from the pair. */
static inline struct span pair_key(const struct number_pair *pair)
{
    return (struct span){(const char *)pair, sizeof *pair};
}

#endif
