/*
 * Entries keyed by an owner's number and a text, numbered from 0 in the order they were added.
 * What an entry holds is in the user's own array, at the same number.
 */
#ifndef EVENTS_TABLES_LEDGER_H
#define EVENTS_TABLES_LEDGER_H

#include "events/tables/names.h"

struct ledger_entry {
    uint32_t owner;
    uint32_t key;
};

struct ledger {
    struct names keys;
    ARRAY(struct ledger_entry) entries;
    struct index index;
};

void ledger_free(struct ledger *ledger);

/* The entry's number, or NO_ITEM. */
uint32_t ledger_find(const struct ledger *ledger, uint32_t owner, struct span key);

/* Adds an entry that is not there. NO_ITEM if memory ran out. */
uint32_t ledger_add(struct ledger *ledger, uint32_t owner, struct span key);

static inline uint32_t ledger_owner(const struct ledger *ledger, uint32_t entry)
{
    return ledger->entries.items[entry].owner;
}

/* Followed by a NUL, and valid until the next addition. */
static inline struct span ledger_key(const struct ledger *ledger, uint32_t entry)
{
    return names_get(&ledger->keys, ledger->entries.items[entry].key);
}

#endif
