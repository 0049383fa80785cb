/* A hash table of items that hold their own link, and that come and go. */
#ifndef PROJECTIONS_SERVICE_BUCKETS_H
#define PROJECTIONS_SERVICE_BUCKETS_H

#include "events/util/bytes.h"

struct chained {
    struct chained *next;
    uint64_t hash;
};

/* Zero is empty. It owns no item. */
struct buckets {
    struct chained **heads;
    size_t size; /* a power of two, or 0 */
    size_t count;
};

void buckets_free(struct buckets *buckets);

/* Makes room for one more. False if memory ran out. */
bool buckets_reserve(struct buckets *buckets);

void buckets_add(struct buckets *buckets, struct chained *item, uint64_t hash);
void buckets_remove(struct buckets *buckets, struct chained *item);

/* All that have this hash follow from it, among others. */
static inline struct chained *buckets_first(const struct buckets *buckets, uint64_t hash)
{
    return buckets->size ? buckets->heads[hash & (buckets->size - 1)] : NULL;
}

/* Goes on from an earlier hash, or from a seed. */
uint64_t hash_bytes(uint64_t hash, struct span bytes);

#endif
