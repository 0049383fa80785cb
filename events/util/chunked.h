/*
 * A chunked array may grow large while a game runs: `CHUNKED(struct row) rows = {0};`. It grows by
 * a chunk at a time, where an ARRAY would stall a frame to copy itself. Only the first chunk ever
 * moves, as it starts small.
 */
#ifndef EVENTS_UTIL_CHUNKED_H
#define EVENTS_UTIL_CHUNKED_H

#include "events/util/bytes.h"

/* The first chunk is kept apart, which saves a small array an allocation and a cache miss. */
#define CHUNKED(type)      \
    struct {               \
        type *first;       \
        type **later;      \
        uint32_t count;    \
        uint32_t capacity; \
    }

/* Returns the largest power of two that keeps a chunk within 64 KiB. It compiles to a constant. */
static inline uint32_t items_per_chunk(size_t item_size)
{
    return UINT32_C(0x80000000) >> __builtin_clz((unsigned)((64 << 10) / item_size));
}

#define CHUNK_ITEMS(array) items_per_chunk(sizeof *(array)->first)

#define chunk_of(array, index)                     \
    ((index) < CHUNK_ITEMS(array) ? (array)->first \
                                  : (array)->later[(index) / CHUNK_ITEMS(array) - 1])

/* This names an item, and can be assigned to. It evaluates `index` more than once. */
#define chunked_at(array, index) (chunk_of(array, index)[(index) % CHUNK_ITEMS(array)])

/* Makes room for more items. Returns false, and keeps the items, if memory ran out. */
#define chunked_reserve(array, extra)                                   \
    ((array)->capacity - (array)->count >= (extra) ||                   \
     chunked_grow(&(array)->first, &(array)->later, &(array)->capacity, \
                  (uint64_t)(array)->count + (extra), sizeof *(array)->first))

/* Adds to an array in which room has been reserved. */
#define chunked_push(array, ...) \
    (chunked_at(array, (array)->count) = (__VA_ARGS__), (void)(array)->count++)

#define chunked_free(array) \
    chunked_release((array)->first, (array)->later, (array)->capacity, sizeof *(array)->first)

bool chunked_grow(void *first_pointer, void *later_pointer, uint32_t *capacity, uint64_t needed,
                  size_t item_size);
void chunked_release(void *first, void *later, uint32_t capacity, size_t item_size);

#endif
