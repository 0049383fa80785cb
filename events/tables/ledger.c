#include "events/tables/ledger.h"

#include <stdlib.h>

void ledger_free(struct ledger *ledger)
{
    names_free(&ledger->keys);
    free(ledger->entries.items);
    index_free(&ledger->index);
    *ledger = (struct ledger){0};
}

static uint32_t hash_pair(uint32_t owner, uint32_t key)
{
    return hash_number((uint64_t)owner << 32 | key);
}

static uint32_t hash_entry(const void *owner, uint32_t item)
{
    const struct ledger *ledger = owner;
    return hash_pair(ledger->entries.items[item].owner, ledger->entries.items[item].key);
}

uint32_t ledger_find(const struct ledger *ledger, uint32_t owner, struct span key)
{
    uint32_t number = names_find(&ledger->keys, key);
    uint32_t cursor = hash_pair(owner, number);
    for (uint32_t item; (item = index_next(&ledger->index, &cursor)) != NO_ITEM;) {
        const struct ledger_entry *entry = &ledger->entries.items[item];
        if (entry->owner == owner && entry->key == number) return item;
    }
    return NO_ITEM;
}

uint32_t ledger_add(struct ledger *ledger, uint32_t owner, struct span key)
{
    if (!array_reserve(&ledger->entries, 1)) return NO_ITEM;
    if (!index_reserve(&ledger->index, 1, hash_entry, ledger)) return NO_ITEM;
    uint32_t number = names_intern(&ledger->keys, key);
    if (number == 0) return NO_ITEM;
    array_push(&ledger->entries, (struct ledger_entry){owner, number});
    index_add(&ledger->index, hash_pair(owner, number));
    return ledger->entries.count - 1;
}
