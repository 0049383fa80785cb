/*
 * A keyed index maps an owner's number and a text to an entry. Entries are numbered from 0 as they
 * are added, and what each holds is at that number in the caller's own array.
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

/* Returns the entry's number, or NO_ITEM. */
uint32_t keyed_index_find(const struct keyed_index *keyed_index, uint32_t owner, struct span key);

/* Adds an entry that must not be there yet. Returns its number, or NO_ITEM if memory ran out. */
uint32_t keyed_index_add(struct keyed_index *keyed_index, uint32_t owner, struct span key);

static inline uint32_t keyed_index_owner(const struct keyed_index *keyed_index, uint32_t entry)
{
    return keyed_index->entries.items[entry].owner;
}

/* Returns an entry's key, which is followed by a NUL and lasts until the next addition. */
static inline struct span keyed_index_key(const struct keyed_index *keyed_index, uint32_t entry)
{
    return names_get(&keyed_index->keys, keyed_index->entries.items[entry].key);
}

#endif
