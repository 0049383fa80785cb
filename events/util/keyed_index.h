/*
 * Entries keyed by an owner's number and a text, numbered from 0 in the order they were added.
 * What an entry holds is in the user's own array, at the same number.
 */
#ifndef EVENTS_UTIL_KEYED_INDEX_H
#define EVENTS_UTIL_KEYED_INDEX_H

#include "events/util/names.h"

struct keyed_index_entry {
    uint32_t owner;
    uint32_t key;
};

struct keyed_index {
    struct names keys;
    ARRAY(struct keyed_index_entry) entries;
    struct index index;
};

void keyed_index_free(struct keyed_index *keyed_index);

/* The entry's number, or NO_ITEM. */
uint32_t keyed_index_find(const struct keyed_index *keyed_index, uint32_t owner, struct span key);

/* Adds an entry that is not there. NO_ITEM if memory ran out. */
uint32_t keyed_index_add(struct keyed_index *keyed_index, uint32_t owner, struct span key);

static inline uint32_t keyed_index_owner(const struct keyed_index *keyed_index, uint32_t entry)
{
    return keyed_index->entries.items[entry].owner;
}

/* Followed by a NUL, and valid until the next addition. */
static inline struct span keyed_index_key(const struct keyed_index *keyed_index, uint32_t entry)
{
    return names_get(&keyed_index->keys, keyed_index->entries.items[entry].key);
}

#endif
