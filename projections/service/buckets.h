/* An intrusive hash table: each item holds its own link, and can be removed. */
#ifndef PROJECTIONS_SERVICE_BUCKETS_H
#define PROJECTIONS_SERVICE_BUCKETS_H

#include "events/util/bytes.h"

struct chained {
    struct chained *next;
    uint64_t hash;
};

/* Zero is an empty table. A table does not own its items. */
struct buckets {
    struct chained **heads;
    size_t size; /* It is a power of two, or 0. */
    size_t count;
};

void buckets_free(struct buckets *buckets);

/* Makes room for one more item. Returns false if memory ran out. */
bool buckets_reserve(struct buckets *buckets);

/* These link an item, for which room has been reserved, and unlink it. */
void buckets_add(struct buckets *buckets, struct chained *item, uint64_t hash);
void buckets_remove(struct buckets *buckets, struct chained *item);

/* Returns the first item of the chain that holds all items with this hash, among others. */
static inline struct chained *buckets_first(const struct buckets *buckets, uint64_t hash)
{
    return buckets->size ? buckets->heads[hash & (buckets->size - 1)] : NULL;
}

/* Adds bytes to an earlier hash, or to a seed. */
uint64_t hash_bytes(uint64_t hash, struct span bytes);

#endif
