/* Tables whose rows are in a store, and not in memory. */
#include "projections/service/table_layout.h"

/* Names one of a row's lists for a store. Numbers go high byte first, so that neighbours stay so.
 */
static struct span name_list(const struct tables *tables, enum table_id id, uint32_t list,
                             const void *body)
{
    const struct row_table *table = &tables->tables[id];
    struct buffer *name = (struct buffer *)&tables->list_name;
    buffer_rewind(name, 0);
    put_byte(name, (uint8_t)id);
    put_byte(name, (uint8_t)list);
    if (list == 0) return buffer_span(name);
    const struct row_lookup *lookup =
        list == LIST_OF_KEY ? &table->by_key : &table->indexes[list - 1];
    for (const struct field_info *const *field = lookup->fields; *field; field++) {
        struct span bytes = row_field(body, *field);
        if (field_is_span((*field)->type)) {
            put_span(name, bytes);
            continue;
        }
        while (bytes.size > 0)
            put_byte(name, (uint8_t)bytes.data[--bytes.size]);
    }
    if (name->failed) name->size = 0; /* A store fails on an empty name. */
    return buffer_span(name);
}

/* Adds a row to a store and to each of its lists, or removes it. */
static void set_stored(const struct tables *tables, struct row_store *store, uint64_t serial,
                       const struct event *row, bool is_there)
{
    enum table_id id = table_of(row->type);
    store->set_row(store, serial, is_there ? row : NULL);
    store->set_listed(store, name_list(tables, id, LIST_OF_KEY, &row->request), serial, is_there);
    for (uint32_t list = 0; list <= tables->tables[id].index_count; list++)
        store->set_listed(store, name_list(tables, id, list, &row->request), serial, is_there);
}

/* Copies the next row of a walk from the store, to be freed with those that were removed. */
static const struct table_row *read_stored(struct walker *walker, const void *key)
{
    struct row_store *store = walker->stored->store;
    struct row_table *table = &walker->stored->tables[walker->table];
    struct span list = name_list(walker->stored, walker->table, walker->list, key);
    struct event event;
    store->has_failed |= store->lacks[walker->table];
    if (!store->step(store, list, walker->is_backwards, &walker->serial, &event)) return NULL;
    struct table_row *row =
        event.type == table_infos[walker->table].type
            ? row_from_event(table, &event, table_infos[walker->table].body_size)
            : NULL;
    store->has_failed |= !row;
    if (!row) return NULL;
    row->serial = walker->serial;
    row->chained.next = table->removed;
    table->removed = &row->chained;
    return row;
}

const struct table_row *stored_first(const struct tables *tables, enum table_id table,
                                     uint32_t list, const void *key)
{
    struct walker walker = {.list = list, .stored = (struct tables *)tables, .table = table};
    return read_stored(&walker, key);
}

struct walker stored_walk(const struct tables *tables, enum table_id table, uint32_t list,
                          const void *key)
{
    struct row_store *store = tables->store;
    return (struct walker){.next = stored_first(tables, table, list, key),
                           .list = list,
                           .count = store->count(store, name_list(tables, table, list, key)),
                           .began = store->last_serial,
                           .stored = (struct tables *)tables,
                           .table = table};
}

const void *stored_next(struct walker *walker)
{
    const struct table_row *row = walker->next ? read_stored(walker, body_of(walker->next)) : NULL;
    return row && row->serial <= walker->began ? body_of(row) : NULL;
}

/* Every reply asks, so the store is read only if its oldest row may be due. */
const struct table_row *stored_oldest(const struct tables *tables, enum table_id table,
                                      playlog_ticks now)
{
    playlog_ticks *oldest = (playlog_ticks *)&tables->tables[table].oldest;
    if (tables->store->lacks[table] || !row_is_due(table, *oldest, now)) return NULL;
    const struct table_row *row = stored_first(tables, table, 0, NULL);
    *oldest = row ? row->written : now;
    return row;
}

void stored_remove(struct tables *tables, enum table_id table, const void *row)
{
    struct event event = row_as_event(table, row);
    set_stored(tables, tables->store, row_of(row)->serial, &event, false);
}

void stored_put(struct tables *tables, enum table_id id, const struct event *event)
{
    const void *old = table_find(tables, id, &event->request);
    if (old) stored_remove(tables, id, old);
    if (row_event_is_gone(event)) return;
    set_stored(tables, tables->store, ++tables->store->last_serial, event, true);
    if (event->time < tables->tables[id].oldest) tables->tables[id].oldest = event->time;
}

void tables_use_store(struct tables *tables, struct row_store *store)
{
    tables->store = store;
}

struct row_copying {
    const struct tables *tables;
    struct row_store *store;
};

static void copy_row(void *context, const struct event *row)
{
    const struct row_copying *job = context;
    set_stored(job->tables, job->store, ++job->store->last_serial, row, true);
}

void tables_copy_to_store(const struct tables *tables, struct row_store *store)
{
    for (enum table_id id = 0; id < TABLE_COUNT; id++) {
        if (!store->lacks[id])
            table_visit(tables, id, copy_row, &(struct row_copying){tables, store});
    }
}

void tables_describe(struct buffer *out)
{
    for (const struct table_info *it = table_infos; it < table_infos + TABLE_COUNT; it++) {
        put_varint(out, it->type);
        put_span(out, span_of(it->key));
        for (const struct field_info *field = event_infos[it->type].fields(); field->name; field++)
            put_varint(out, field->type);
    }
    for (const struct index_info *it = index_infos; it < index_infos + INDEX_COUNT; it++) {
        put_varint(out, it->table);
        put_span(out, span_of(it->fields));
    }
}
