/* After a salvage, games send their facts again. These rows tell which of them were not lost. */
#ifndef PROJECTIONS_SERVICE_SALVAGED_FACTS_H
#define PROJECTIONS_SERVICE_SALVAGED_FACTS_H

#include "projections/service/tables.h"

enum {
    SALVAGED_BLOCK_SIZE = 128,
    SALVAGED_BLOCK_FACTS = 8 * SALVAGED_BLOCK_SIZE,
};

static inline struct salvaged_facts_event
salvaged_block_of(const struct tables *tables, uint32_t title, struct sync_cursor_event fact)
{
    struct salvaged_facts_event empty = {.title = title,
                                         .gamer = fact.gamer,
                                         .session = fact.session,
                                         .block = fact.sequence / SALVAGED_BLOCK_FACTS};
    const struct salvaged_facts_event *row = table_find(tables, TABLE_salvaged_facts, &empty);
    return row && row->bits.size == SALVAGED_BLOCK_SIZE ? *row : empty;
}

/* Returns whether the rows have the fact with this identity. */
static inline bool is_salvaged(const struct tables *tables, uint32_t title,
                               struct sync_cursor_event fact)
{
    if (ALL_ROWS(tables, salvaged_facts).count == 0) return false;
    struct span bits = salvaged_block_of(tables, title, fact).bits;
    uint64_t bit = fact.sequence % SALVAGED_BLOCK_FACTS;
    return bits.size > 0 && ((uint8_t)bits.data[bit / 8] >> bit % 8 & 1);
}

/* Adds a fact to the rows. Returns false if memory ran out. */
static inline bool salvaged_facts_add(struct tables *tables, uint32_t title,
                                      struct sync_cursor_event fact)
{
    struct event event = {.type = EVENT_salvaged_facts,
                          .salvaged_facts = salvaged_block_of(tables, title, fact)};
    struct span *bits = &event.salvaged_facts.bits;
    uint8_t changed[SALVAGED_BLOCK_SIZE] = {0};
    if (bits->size > 0) memcpy(changed, bits->data, SALVAGED_BLOCK_SIZE);
    uint64_t bit = fact.sequence % SALVAGED_BLOCK_FACTS;
    changed[bit / 8] |= (uint8_t)(1U << bit % 8);
    *bits = (struct span){(const char *)changed, SALVAGED_BLOCK_SIZE};
    bool had_memory = tables_put(tables, &event);
    tables_free_removed(tables);
    return had_memory;
}

#endif
