#include "events/util/chunked.h"

#include <stdlib.h>

/* Pointers are copied as bytes because their real types are the caller's. */
static void *load_pointer(const void *pointers, size_t index)
{
    void *pointer = NULL;
    memcpy(&pointer, (const char *)pointers + index * sizeof pointer, sizeof pointer);
    return pointer;
}

static void store_pointer(void *pointers, size_t index, void *pointer)
{
    memcpy((char *)pointers + index * sizeof pointer, &pointer, sizeof pointer);
}

static size_t later_chunks_for(uint64_t items, size_t item_size)
{
    return items > 0 ? (size_t)((items - 1) / items_per_chunk(item_size)) : 0;
}

static bool grow_first(void *first_pointer, uint32_t *capacity, uint64_t needed, size_t item_size)
{
    uint32_t wanted = *capacity > 0 ? *capacity : 1;
    while (wanted < needed && wanted < items_per_chunk(item_size))
        wanted *= 2;
    return wanted == *capacity || array_resize(first_pointer, capacity, wanted, item_size);
}

bool chunked_grow(void *first_pointer, void *later_pointer, uint32_t *capacity, uint64_t needed,
                  size_t item_size)
{
    uint32_t full = items_per_chunk(item_size);
    if (needed > UINT32_MAX - full || !grow_first(first_pointer, capacity, needed, item_size))
        return false;
    if (*capacity >= needed) return true;

    void *later = realloc(load_pointer(later_pointer, 0),
                          later_chunks_for(needed, item_size) * sizeof(void *));
    if (!later) return false;
    store_pointer(later_pointer, 0, later);
    for (; *capacity < needed; *capacity += full) {
        void *chunk = malloc(full * item_size);
        if (!chunk) return false;
        store_pointer(later, *capacity / full - 1, chunk);
    }
    return true;
}

void chunked_release(void *first, void *later, uint32_t capacity, size_t item_size)
{
    for (size_t i = 0; i < later_chunks_for(capacity, item_size); i++)
        free(load_pointer(later, i));
    free(later);
    free(first);
}
