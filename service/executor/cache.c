#include "service/executor/cache.h"

#include "io/system.h"

#include <stdlib.h>

static void drop_ended(struct ttl_cache *cache, int64_t now)
{
    for (size_t i = 0; i < cache->buckets.size; i++) {
        for (struct chained *link = cache->buckets.heads[i], *next; link; link = next) {
            next = link->next;
            if (((struct ttl_entry *)link)->ends > now) continue;
            buckets_remove(&cache->buckets, link);
            free(link);
        }
    }
}

void ttl_cache_free(struct ttl_cache *cache)
{
    drop_ended(cache, INT64_MAX);
    buckets_free(&cache->buckets);
}

void ttl_cache_sweep(struct ttl_cache *cache, int64_t now, int64_t period)
{
    if (now >= cache->swept && now - cache->swept < period) return;
    cache->swept = now;
    drop_ended(cache, now);
}

struct ttl_entry *ttl_cache_find(const struct ttl_cache *cache, struct span key)
{
    for (struct chained *link = buckets_first(&cache->buckets, hash_bytes(cache->seed, key)); link;
         link = link->next) {
        struct ttl_entry *entry = (struct ttl_entry *)link;
        if (memcmp(entry->key, key.data, key.size) == 0) return entry;
    }
    return NULL;
}

static struct ttl_entry *add(struct ttl_cache *cache, struct span key)
{
    /* Clients choose their addresses, and must not be able to make them collide. */
    if (cache->buckets.size == 0) random_bytes(&cache->seed, sizeof cache->seed);
    struct ttl_entry *entry = buckets_reserve(&cache->buckets) ? calloc(1, sizeof *entry) : NULL;
    if (!entry) return NULL;
    memcpy(entry->key, key.data, key.size);
    buckets_add(&cache->buckets, &entry->link, hash_bytes(cache->seed, key));
    return entry;
}

struct ttl_entry *ttl_cache_open(struct ttl_cache *cache, struct span key, int64_t now,
                                 int64_t ends)
{
    struct ttl_entry *entry = ttl_cache_find(cache, key);
    if (entry && entry->ends > now) return entry;
    if (!entry) entry = add(cache, key);
    if (!entry) return NULL;
    entry->ends = ends;
    entry->spent = 0;
    entry->has_voice = false;
    return entry;
}
