/*
 * A hash index finds items that live in the caller's array, numbered from 0. Nothing iterates over
 * it, so its order can never affect a result.
 */
#ifndef EVENTS_UTIL_INDEX_H
#define EVENTS_UTIL_INDEX_H

#include "events/util/bytes.h"

#define NO_ITEM UINT32_MAX

struct index_table {
    /* An item's number is below `size`. The bits above that are its hash's, which spares a probe
     * the cache misses of looking at other items. */
    uint32_t *slots;
    uint32_t size; /* It is a power of two, or 0. */
    uint32_t count;
};

/*
 * Rehashing a million items would stall a frame. So a large index that is filling up prepares its
 * successor a little at each addition, and changes over once that has caught up.
 */
struct index {
    struct index_table table;
    struct index_table next;
    uint32_t next_cleared; /* This many slots of `next` have been cleared. */
};

/* The index calls this to hash an item again when it grows. */
typedef uint32_t item_hash(const void *owner, uint32_t item);

bool index_grow(struct index *index, uint32_t extra, item_hash *hash, const void *owner);
void index_free(struct index *index);

/* Empties the index, and keeps its memory. */
void index_clear(struct index *index);

/* Makes room for `extra` more items. Returns false if memory ran out. */
static inline bool index_reserve(struct index *index, uint32_t extra, item_hash *hash,
                                 const void *owner)
{
    uint64_t roomy = index->table.size / 8 * 5;
    return (uint64_t)index->table.count + extra <= roomy || index_grow(index, extra, hash, owner);
}

/* Adds the next item, for which room has been reserved. */
void index_add(struct index *index, uint32_t hash);

/* Lets two items that have had these hashes trade them. */
void index_swap(struct index *index, uint32_t a, uint32_t a_hash, uint32_t b, uint32_t b_hash);

/* Returns the next item that may have a hash, or NO_ITEM. Start `cursor` as the hash itself. */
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

/* Hashes a text. Texts that differ only in the case of ASCII letters get the same hash. */
uint32_t hash_text(struct span text);

#endif
