#include "events/util/index.h"

#include <stdlib.h>

enum {
    LARGE_SIZE = 1 << 13,
    /* With these steps the successor takes over before the table is four fifths full. */
    SLOTS_CLEARED_AT_ONCE = 64,
    ITEMS_MOVED_AT_ONCE = 8,
};

static void table_add(struct index_table *table, uint32_t hash)
{
    uint32_t mask = table->size - 1;
    uint32_t at = hash & mask;
    while (table->slots[at] != NO_ITEM)
        at = (at + 1) & mask;
    table->slots[at] = (hash & ~mask) | table->count++;
}

void index_add(struct index *index, uint32_t hash)
{
    table_add(&index->table, hash);
}

static void drop_next(struct index *index)
{
    free(index->next.slots);
    *index = (struct index){.table = index->table};
}

static uint32_t *find_slot(const struct index_table *table, uint32_t item, uint32_t hash)
{
    uint32_t mask = table->size - 1;
    for (uint32_t at = hash & mask; table->slots[at] != NO_ITEM; at = (at + 1) & mask) {
        if ((table->slots[at] & mask) == item) return &table->slots[at];
    }
    return NULL;
}

void index_swap(struct index *index, uint32_t a, uint32_t a_hash, uint32_t b, uint32_t b_hash)
{
    uint32_t mask = index->table.size - 1;
    uint32_t *a_slot = find_slot(&index->table, a, a_hash);
    uint32_t *b_slot = find_slot(&index->table, b, b_hash);
    if (a_slot) *a_slot = (a_hash & ~mask) | b;
    if (b_slot) *b_slot = (b_hash & ~mask) | a;
    drop_next(index);
}

void index_clear(struct index *index)
{
    drop_next(index);
    if (index->table.size > 0)
        memset(index->table.slots, 0xff, index->table.size * sizeof(uint32_t));
    index->table.count = 0;
}

static bool start_next(struct index *index, uint64_t items)
{
    uint64_t size = 8;
    while (size / 8 * 5 < items)
        size *= 2;
    if (size <= index->next.size) return true;
    drop_next(index);
    if (size > UINT32_MAX || size > SIZE_MAX / sizeof(uint32_t)) return false;
    index->next.slots = malloc((size_t)size * sizeof(uint32_t));
    if (index->next.slots) index->next.size = (uint32_t)size;
    return index->next.slots != NULL;
}

/* Moves a few items to the successor, and prefetches their slots together. */
static void move_some(const struct index_table *table, struct index_table *next, item_hash *hash,
                      const void *owner)
{
    uint32_t hashes[ITEMS_MOVED_AT_ONCE];
    uint32_t count = 0;
    for (; count < ITEMS_MOVED_AT_ONCE && next->count + count < table->count; count++) {
        hashes[count] = hash(owner, next->count + count);
        index_table_prefetch(next, hashes[count]);
    }
    for (uint32_t i = 0; i < count; i++)
        table_add(next, hashes[i]);
}

bool index_grow(struct index *index, uint32_t extra, item_hash *hash, const void *owner)
{
    struct index_table *table = &index->table;
    struct index_table *next = &index->next;
    uint64_t items = (uint64_t)table->count + extra;
    if (!start_next(index, items)) return false;

    bool is_gradual = table->size >= LARGE_SIZE && items <= table->size / 8 * 7;
    uint32_t uncleared = next->size - index->next_cleared;
    uint32_t clearing = is_gradual && uncleared > 0 ? SLOTS_CLEARED_AT_ONCE : uncleared;
    memset(next->slots + index->next_cleared, 0xff, clearing * sizeof(uint32_t));
    index->next_cleared += clearing;
    if (index->next_cleared < next->size) return true;

    do {
        move_some(table, next, hash, owner);
    } while (!is_gradual && next->count < table->count);
    if (next->count < table->count) return true;
    free(table->slots);
    *index = (struct index){.table = *next};
    return true;
}

void index_free(struct index *index)
{
    free(index->table.slots);
    free(index->next.slots);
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
