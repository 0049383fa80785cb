#include "events/tables/chunked.h"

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

static size_t chunks_for(uint64_t items, size_t item_size)
{
    uint32_t full = items_per_chunk(item_size);
    return (size_t)((items + full - 1) / full);
}

static bool grow_first_chunk(void *chunks, uint32_t *capacity, uint64_t needed, size_t item_size)
{
    uint32_t wanted = *capacity > 0 ? *capacity : 1;
    while (wanted < needed && wanted < items_per_chunk(item_size))
        wanted *= 2;
    if (wanted == *capacity) return true;
    void *grown = realloc(*capacity > 0 ? load_pointer(chunks, 0) : NULL, wanted * item_size);
    if (!grown) return false;
    store_pointer(chunks, 0, grown);
    *capacity = wanted;
    /* cppcheck-suppress memleak ; the list of chunks has it */
    return true;
}

bool chunked_grow(void *chunks_pointer, uint32_t *capacity, uint64_t needed, size_t item_size)
{
    uint32_t full = items_per_chunk(item_size);
    if (needed > UINT32_MAX - full) return false;
    void *chunks = load_pointer(chunks_pointer, 0);
    if (chunks_for(needed, item_size) > chunks_for(*capacity, item_size)) {
        chunks = realloc(chunks, chunks_for(needed, item_size) * sizeof(void *));
        if (!chunks) return false;
        store_pointer(chunks_pointer, 0, chunks);
    }
    if (!grow_first_chunk(chunks, capacity, needed, item_size)) return false;
    for (; *capacity < needed; *capacity += full) {
        void *chunk = malloc(full * item_size);
        if (!chunk) return false;
        store_pointer(chunks, *capacity / full, chunk);
    }
    return true;
}

void chunked_release(void *chunks, uint32_t capacity, size_t item_size)
{
    for (size_t i = 0; i < chunks_for(capacity, item_size); i++)
        free(load_pointer(chunks, i));
    free(chunks);
}
