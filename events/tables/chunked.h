/*
 * An array that may grow large while a game runs: `CHUNKED(struct row) rows = {0};`. It grows by a
 * chunk at a time, where an ARRAY would stall a frame to copy itself. Only the first chunk ever
 * moves, as it starts small.
 */
#ifndef EVENTS_TABLES_CHUNKED_H
#define EVENTS_TABLES_CHUNKED_H

#include "events/bytes.h"

#define CHUNKED(type)      \
    struct {               \
        type **chunks;     \
        uint32_t count;    \
        uint32_t capacity; \
    }

/* The largest power of two that keeps a chunk within 64 KiB. It folds to a constant. */
static inline uint32_t items_per_chunk(size_t item_size)
{
    return UINT32_C(0x80000000) >> __builtin_clz((unsigned)((64 << 10) / item_size));
}

#define CHUNKED_ITEM_SIZE(array) (sizeof **(array)->chunks)

/* The item itself, which can be assigned to. `index` is evaluated twice. */
#define chunked_at(array, index)                                          \
    ((array)->chunks[(index) / items_per_chunk(CHUNKED_ITEM_SIZE(array))] \
                    [(index) % items_per_chunk(CHUNKED_ITEM_SIZE(array))])

/* False when memory runs out; the items are then as they were. */
#define chunked_reserve(array, extra)                                                       \
    ((array)->capacity - (array)->count >= (extra) ||                                       \
     chunked_grow(&(array)->chunks, &(array)->capacity, (uint64_t)(array)->count + (extra), \
                  CHUNKED_ITEM_SIZE(array)))

/* Adds to an array in which room has been reserved. */
#define chunked_push(array, ...) \
    (chunked_at(array, (array)->count) = (__VA_ARGS__), (void)(array)->count++)

#define chunked_free(array) \
    chunked_release((array)->chunks, (array)->capacity, CHUNKED_ITEM_SIZE(array))

bool chunked_grow(void *chunks_pointer, uint32_t *capacity, uint64_t needed, size_t item_size);
void chunked_release(void *chunks, uint32_t capacity, size_t item_size);

#endif
