#include "events/tables/index.h"

#include <stdlib.h>

void index_add(struct index *index, uint32_t hash)
{
    uint32_t mask = index->size - 1;
    while (index->slots[hash & mask] != NO_ITEM)
        hash++;
    index->slots[hash & mask] = index->count++;
}

void index_clear(struct index *index)
{
    if (index->size > 0) memset(index->slots, 0xff, index->size * sizeof(uint32_t));
    index->count = 0;
}

bool index_grow(struct index *index, uint32_t extra, item_hash *hash, const void *owner)
{
    uint64_t size = 8;
    while (size / 4 * 3 < (uint64_t)index->count + extra)
        size *= 2;
    if (size > UINT32_MAX || size > SIZE_MAX / sizeof(uint32_t)) return false;

    struct index grown = {.slots = malloc((size_t)size * sizeof(uint32_t)), .size = (uint32_t)size};
    if (!grown.slots) return false;
    index_clear(&grown);
    while (grown.count < index->count)
        index_add(&grown, hash(owner, grown.count));
    free(index->slots);
    *index = grown;
    return true;
}

void index_free(struct index *index)
{
    free(index->slots);
    *index = (struct index){0};
}

uint32_t hash_text(struct span text)
{
    const uint64_t case_bits = UINT64_C(0x2020202020202020);
    uint64_t hash = text.size;
    uint64_t word = 0;
    size_t at = 0;
    for (; at + sizeof word <= text.size; at += sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        hash = hash_number(hash * UINT64_C(0xff51afd7ed558ccd) + (word | case_bits));
    }
    for (word = 0; at < text.size; at++)
        word = word << 8 | (uint8_t)text.data[at];
    return hash_number(hash * UINT64_C(0xff51afd7ed558ccd) + (word | case_bits));
}
