#include "io/log/record_table.h"

#include <stdlib.h>

static struct record_table *table_of(const struct transaction *transaction)
{
    return &((struct table_log *)transaction->log)->table;
}

static bool precedes(const struct record *a, const struct record *b)
{
    return a->kind < b->kind || (a->kind == b->kind && a->number < b->number);
}

/* Returns the place of the first record at or after the key. */
static uint32_t place_of(const struct record_table *table, const struct record *key)
{
    uint32_t low = 0;
    for (uint32_t high = table->records.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (precedes(&table->records.items[middle], key))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void insert_at(struct record_table *table, uint32_t place, struct record record)
{
    struct record *at = table->records.items + place;
    memmove(at + 1, at, (table->records.count++ - place) * sizeof *at);
    *at = record;
}

static struct record take_at(struct record_table *table, uint32_t place)
{
    struct record *at = table->records.items + place;
    struct record taken = *at;
    memmove(at, at + 1, (--table->records.count - place) * sizeof *at);
    return taken;
}

static bool add_at(struct record_table *table, uint32_t place, struct record record)
{
    bool has_room = array_reserve(&table->records, 1) && array_reserve(&table->changes, 1);
    void *copy = has_room ? malloc(record.value.size) : NULL;
    if (!copy) return false;
    record.value.data = memcpy(copy, record.value.data, record.value.size);
    insert_at(table, place, record);
    struct record_change change = {record, place, .is_removal = false};
    array_push(&table->changes, change);
    return true;
}

static bool remove_at(struct record_table *table, uint32_t place)
{
    if (!array_reserve(&table->changes, 1)) return false;
    struct record_change change = {take_at(table, place), place, .is_removal = true};
    array_push(&table->changes, change);
    return true;
}

/* Past the last record, a cursor finds a head that fails its checksum. */
static playlog_result move_to(struct transaction *transaction, uint32_t place,
                              struct record *record)
{
    const struct record_table *table = table_of(transaction);
    transaction->place = place;
    *record = place < table->records.count ? table->records.items[place]
                                           : (struct record){.kind = RECORD_HEAD};
    return PLAYLOG_OK;
}

playlog_result table_log_seek(struct transaction *transaction, struct record *record)
{
    return move_to(transaction, place_of(table_of(transaction), record), record);
}

playlog_result table_log_next(struct transaction *transaction, struct record *record)
{
    return move_to(transaction, transaction->place + 1, record);
}

playlog_result table_log_put(struct transaction *transaction, struct record record, bool is_last)
{
    struct record_table *table = table_of(transaction);
    uint32_t place = is_last ? table->records.count : place_of(table, &record);
    return add_at(table, place, record) ? PLAYLOG_OK : fail_no_memory(transaction->error);
}

playlog_result table_log_remove(struct transaction *transaction)
{
    bool has_memory = remove_at(table_of(transaction), transaction->place);
    return has_memory ? PLAYLOG_OK : fail_no_memory(transaction->error);
}

bool record_table_set(struct record_table *table, struct record record)
{
    uint32_t place = place_of(table, &record);
    bool is_there =
        place < table->records.count && !precedes(&record, &table->records.items[place]);
    if (is_there && !remove_at(table, place)) return false;
    return record.value.size == 0 || add_at(table, place, record);
}

void record_table_keep(struct record_table *table)
{
    for (uint32_t i = 0; i < table->changes.count; i++) {
        const struct record_change *change = &table->changes.items[i];
        if (change->is_removal) free((void *)change->record.value.data);
    }
    table->changes.count = 0;
}

void record_table_undo(struct record_table *table)
{
    while (table->changes.count > 0) {
        const struct record_change *change = &table->changes.items[--table->changes.count];
        if (change->is_removal)
            insert_at(table, change->place, change->record);
        else
            free((void *)take_at(table, change->place).value.data);
    }
}

void record_table_free(struct record_table *table)
{
    record_table_keep(table);
    for (uint32_t i = 0; i < table->records.count; i++)
        free((void *)table->records.items[i].value.data);
    free(table->records.items);
    free(table->changes.items);
    *table = (struct record_table){0};
}
