/*
 * A hash index over items that live in someone else's array, numbered from 0. Nothing iterates
 * over it, so its order can never reach a result.
 */
#ifndef EVENTS_UTIL_INDEX_H
#define EVENTS_UTIL_INDEX_H

#include "events/util/bytes.h"

#define NO_ITEM UINT32_MAX

struct index_table {
    /* An item's number is below `size`. The bits above that are its hash's, which spares a probe
     * the cache misses of looking at other items. */
    uint32_t *slots;
    uint32_t size; /* a power of two, or 0 */
    uint32_t count;
};

/*
 * Rehashing a million items would stall a frame. So a large index that is filling up prepares its
 * successor a little at each addition, and changes over once that has caught up.
 */
struct index {
    struct index_table table;
    struct index_table next;
    uint32_t next_cleared; /* slots */
};

typedef uint32_t item_hash(const void *owner, uint32_t item);

bool index_grow(struct index *index, uint32_t extra, item_hash *hash, const void *owner);
void index_free(struct index *index);

/* Empties it, and keeps its room. */
void index_clear(struct index *index);

static inline bool index_reserve(struct index *index, uint32_t extra, item_hash *hash,
                                 const void *owner)
{
    uint64_t roomy = index->table.size / 8 * 5;
    return (uint64_t)index->table.count + extra <= roomy || index_grow(index, extra, hash, owner);
}

/* Adds the next item, for which room has been reserved. */
void index_add(struct index *index, uint32_t hash);

/* The next item that may have this hash, or NO_ITEM. `cursor` starts as the hash itself. */
static inline uint32_t index_next(const struct index *index, uint32_t *cursor)
{
    const struct index_table *table = &index->table;
    if (table->size == 0) return NO_ITEM;
    uint32_t mask = table->size - 1;
    uint32_t tag = *cursor & ~mask;
    for (;;) {
        uint32_t slot = table->slots[*cursor & mask];
        *cursor = tag | ((*cursor + 1) & mask);
        if (slot == NO_ITEM) return NO_ITEM;
        if ((slot & ~mask) == tag) return slot & mask;
    }
}

static inline void index_table_prefetch(const struct index_table *table, uint32_t hash)
{
    if (table->size > 0) __builtin_prefetch(&table->slots[hash & (table->size - 1)]);
}

static inline uint32_t hash_number(uint64_t number)
{
    number *= UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)(((number ^ number >> 32) * UINT64_C(0xd6e8feb86659fd93)) >> 32);
}

/* The same for texts that differ only in the case of ASCII letters. */
uint32_t hash_text(struct span text);

#endif
