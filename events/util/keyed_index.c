#include "events/util/keyed_index.h"

#include <stdlib.h>

void keyed_index_free(struct keyed_index *keyed_index)
{
    names_free(&keyed_index->keys);
    free(keyed_index->entries.items);
    index_free(&keyed_index->index);
    *keyed_index = (struct keyed_index){0};
}

static uint32_t hash_pair(uint32_t owner, uint32_t key)
{
    return hash_number((uint64_t)owner << 32 | key);
}

static uint32_t hash_entry(const void *owner, uint32_t item)
{
    const struct keyed_index *keyed_index = owner;
    return hash_pair(keyed_index->entries.items[item].owner, keyed_index->entries.items[item].key);
}

uint32_t keyed_index_find(const struct keyed_index *keyed_index, uint32_t owner, struct span key)
{
    uint32_t number = names_find(&keyed_index->keys, key);
    uint32_t cursor = hash_pair(owner, number);
    for (uint32_t item; (item = index_next(&keyed_index->index, &cursor)) != NO_ITEM;) {
        const struct keyed_index_entry *entry = &keyed_index->entries.items[item];
        if (entry->owner == owner && entry->key == number) return item;
    }
    return NO_ITEM;
}

uint32_t keyed_index_add(struct keyed_index *keyed_index, uint32_t owner, struct span key)
{
    if (!array_reserve(&keyed_index->entries, 1)) return NO_ITEM;
    if (!index_reserve(&keyed_index->index, 1, hash_entry, keyed_index)) return NO_ITEM;
    uint32_t number = names_intern(&keyed_index->keys, key);
    if (number == 0) return NO_ITEM;
    array_push(&keyed_index->entries, (struct keyed_index_entry){owner, number});
    index_add(&keyed_index->index, hash_pair(owner, number));
    return keyed_index->entries.count - 1;
}
