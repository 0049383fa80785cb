#include "projections/service/tables.h"

#include "projections/service/buckets.h"

#include <stdlib.h>

enum {
    KEY_FIELDS_MAX = 5,
    LIST_OF_KEY = UINT8_MAX, /* In a store, each key has a list of its one row. */
    BODY_OFFSET = offsetof(struct event, request),
};

#define DESCRIBE_TABLE(type, key, seconds) \
    {EVENT_##type, sizeof(struct type##_event), key, seconds},
static const struct table_info {
    enum event_type type;
    size_t body_size;
    const char *key;
    int64_t seconds;
} table_infos[TABLE_COUNT] = {TABLES(DESCRIBE_TABLE, NOT_LISTED)};

#define DESCRIBE_INDEX(type, name, fields) {TABLE_##type, fields},
static const struct index_info {
    enum table_id table;
    const char *fields;
} index_infos[INDEX_COUNT] = {TABLES(NOT_LISTED, DESCRIBE_INDEX)};

/* A row is in its table's list and, for each index, in the list of one group. */
struct row_list {
    struct table_row *first;
    struct table_row *last;
    uint32_t count;
};

struct row_links {
    struct table_row *previous;
    struct table_row *next;
    struct row_list *list; /* It is NULL once the row is replaced or removed. */
};

/* A row is one allocation: its links in reverse order, this header, its body, and its texts. */
struct table_row {
    struct chained chained; /* It links the row by its key, and later among the removed rows. */
    uint64_t serial;
    playlog_ticks written;
};

struct row_group {
    struct chained chained;
    struct row_list list;
};

/* A lookup finds rows, or groups of rows, by some fields of their bodies. */
struct row_lookup {
    const struct field_info *fields[KEY_FIELDS_MAX + 1];
    struct buckets buckets;
    uint32_t list; /* An index uses the row's links with this number. */
};

struct row_table {
    struct row_lookup by_key;
    struct row_list list;
    struct row_lookup *indexes;
    uint32_t index_count;
    struct chained *removed;
    playlog_ticks oldest; /* No row in a store was written before this. */
};

struct tables {
    struct row_table tables[TABLE_COUNT];
    struct row_lookup indexes[INDEX_COUNT];
    uint64_t seed;
    uint64_t serial;
    struct server_clock clock;
    struct row_store *store;
    struct buffer list_name;
    struct {
        bool is_set;
        uint64_t serial;
        playlog_ticks wall;
        playlog_ticks running;
    } checkpoint;
};

static struct row_links *links_of(const struct table_row *row, uint32_t list)
{
    return (struct row_links *)row - 1 - list;
}

static const void *body_of(const struct table_row *row)
{
    return row ? row + 1 : NULL;
}

static struct table_row *row_of(const void *body)
{
    return (struct table_row *)body - 1;
}

static void *field_in(const void *body, const struct field_info *field)
{
    return (char *)body + field->offset - BODY_OFFSET;
}

static struct span bytes_of(const void *body, const struct field_info *field)
{
#define SIZE_OF_FIELD(name, type) sizeof(type),
    static const size_t sizes[] = {FIELD_TYPES(SIZE_OF_FIELD, SIZE_OF_FIELD)};
    const void *value = field_in(body, field);
    return field_is_span(field->type) ? *(const struct span *)value
                                      : (struct span){value, sizes[field->type]};
}

static uint64_t hash_key(const struct tables *tables, const struct row_lookup *lookup,
                         const void *body)
{
    uint64_t hash = tables->seed;
    for (const struct field_info *const *field = lookup->fields; *field; field++)
        hash = hash_bytes(hash, bytes_of(body, *field));
    return hash;
}

static bool has_same_key(const struct row_lookup *lookup, const void *a, const void *b)
{
    for (const struct field_info *const *field = lookup->fields; *field; field++) {
        if (!span_equal(bytes_of(a, *field), bytes_of(b, *field))) return false;
    }
    return true;
}

static void name_fields(struct row_lookup *lookup, enum event_type type, const char *names)
{
    struct span rest = span_of(names);
    for (size_t count = 0; rest.size > 0; count++) {
        const char *space = memchr(rest.data, ' ', rest.size);
        struct span name = {rest.data, space ? (size_t)(space - rest.data) : rest.size};
        const struct field_info *field = event_infos[type].fields();
        while (!span_equal(span_of(field->name), name))
            field++;
        lookup->fields[count] = field;
        rest = span_of(space ? space + 1 : NULL);
    }
}

struct tables *tables_create(void)
{
    struct tables *tables = calloc(1, sizeof *tables);
    if (!tables) return NULL;
    for (enum table_id id = 0; id < TABLE_COUNT; id++)
        name_fields(&tables->tables[id].by_key, table_infos[id].type, table_infos[id].key);
    for (enum index_id id = 0; id < INDEX_COUNT; id++) {
        struct row_table *table = &tables->tables[index_infos[id].table];
        struct row_lookup *index = &tables->indexes[id];
        name_fields(index, table_infos[index_infos[id].table].type, index_infos[id].fields);
        if (table->index_count++ == 0) table->indexes = index;
        index->list = table->index_count;
    }
    return tables;
}

void tables_free_removed(struct tables *tables)
{
    if (tables->checkpoint.is_set) return;
    for (struct row_table *table = tables->tables; table < tables->tables + TABLE_COUNT; table++) {
        while (table->removed) {
            struct table_row *row = (struct table_row *)table->removed;
            table->removed = row->chained.next;
            free(links_of(row, table->index_count));
        }
    }
}

void tables_free(struct tables *tables)
{
    if (!tables) return;
    for (enum table_id id = 0; id < TABLE_COUNT; id++) {
        struct row_table *table = &tables->tables[id];
        while (table->list.first)
            table_remove(tables, id, body_of(table->list.first));
        buckets_free(&table->by_key.buckets);
    }
    tables_end_checkpoint(tables);
    free(tables->clock.jumps.items);
    buffer_free(&tables->list_name);
    for (enum index_id id = 0; id < INDEX_COUNT; id++)
        buckets_free(&tables->indexes[id].buckets);
    free(tables);
}

static struct row_group *group_of(struct row_list *list)
{
    return (struct row_group *)((char *)list - offsetof(struct row_group, list));
}

static void rehash(const struct tables *tables, struct row_lookup *lookup, struct chained *item,
                   const void *body)
{
    buckets_remove(&lookup->buckets, item);
    buckets_add(&lookup->buckets, item, hash_key(tables, lookup, body));
}

void tables_reseed(struct tables *tables, uint64_t seed)
{
    tables->seed = seed;
    for (struct row_table *table = tables->tables; table < tables->tables + TABLE_COUNT; table++) {
        for (struct table_row *row = table->list.first; row; row = links_of(row, 0)->next) {
            rehash(tables, &table->by_key, &row->chained, body_of(row));
            for (uint32_t i = 0; i < table->index_count; i++) {
                struct row_links *links = links_of(row, i + 1);
                if (!links->previous)
                    rehash(tables, &table->indexes[i], &group_of(links->list)->chained,
                           body_of(row));
            }
        }
    }
}

struct server_clock *tables_clock(const struct tables *tables)
{
    return (struct server_clock *)&tables->clock;
}

void tables_start_clock(struct tables *tables, playlog_ticks now)
{
    playlog_ticks latest = 0;
    for (enum table_id id = 0; id < TABLE_COUNT; id++) {
        if (id == TABLE_recent_rating) continue;
        struct table_row *row = tables->tables[id].list.first;
        for (; row; row = links_of(row, 0)->next) {
            if (row->written > now) row->written = now;
            if (row->written > latest) latest = row->written;
        }
    }
    tables->clock.wall = tables->clock.running = latest;
}

void tables_checkpoint(struct tables *tables)
{
    tables_end_checkpoint(tables);
    tables->checkpoint.is_set = true;
    tables->checkpoint.serial = tables->serial;
    tables->checkpoint.wall = tables->clock.wall;
    tables->checkpoint.running = tables->clock.running;
}

void tables_end_checkpoint(struct tables *tables)
{
    tables->checkpoint.is_set = false;
    tables_free_removed(tables);
}

bool tables_roll_back(struct tables *tables)
{
    bool had_memory = true;
    for (enum table_id id = 0; id < TABLE_COUNT; id++) {
        struct row_table *table = &tables->tables[id];
        while (table->list.last && table->list.last->serial > tables->checkpoint.serial)
            table_remove(tables, id, body_of(table->list.last));
        for (const struct chained *it = table->removed; it; it = it->next) {
            const struct table_row *row = (const struct table_row *)it;
            if (row->serial > tables->checkpoint.serial) continue;
            struct event event = row_as_event(id, body_of(row));
            had_memory = had_memory && tables_put(tables, &event);
        }
    }
    tables->clock.wall = tables->checkpoint.wall;
    tables->clock.running = tables->checkpoint.running;
    tables_end_checkpoint(tables);
    return had_memory;
}

enum table_id table_of(enum event_type type)
{
#define TABLE_CASE(type, key, seconds) \
    case EVENT_##type:                 \
        return TABLE_##type;
    switch (type) {
        TABLES(TABLE_CASE, NOT_LISTED)
    default:
        return TABLE_COUNT;
    }
}

/* Returns whether the event removes its row. */
static bool row_event_is_gone(const struct event *event)
{
    const struct field_info *first = event_infos[event->type].fields();
    return first->type == FIELD_flag && *(const bool *)event_field_const(event, first);
}

static struct table_row *find_row(const struct row_lookup *lookup, uint64_t hash, const void *key)
{
    for (struct chained *item = buckets_first(&lookup->buckets, hash); item; item = item->next) {
        struct table_row *row = (struct table_row *)item;
        if (item->hash == hash && has_same_key(lookup, body_of(row), key)) return row;
    }
    return NULL;
}

static struct row_group *find_group(const struct row_lookup *index, uint64_t hash, const void *key)
{
    for (struct chained *item = buckets_first(&index->buckets, hash); item; item = item->next) {
        struct row_group *group = (struct row_group *)item;
        const struct table_row *first = group->list.first; /* A group is never empty. */
        if (item->hash == hash && has_same_key(index, first + 1, key)) return group;
    }
    return NULL;
}

static struct table_row *copy_event(const struct row_table *table, const struct event *event,
                                    size_t body_size)
{
    const struct field_info *fields = event_infos[event->type].fields();
    size_t size =
        (table->index_count + 1) * sizeof(struct row_links) + sizeof(struct table_row) + body_size;
    for (const struct field_info *field = fields; field->name; field++)
        size += field_is_span(field->type) ? bytes_of(&event->request, field).size : 0;
    struct row_links *links = malloc(size);
    if (!links) return NULL;

    struct table_row *row = (struct table_row *)(links + table->index_count + 1);
    char *bytes = (char *)memcpy(row + 1, &event->request, body_size) + body_size;
    for (const struct field_info *field = fields; field->name; field++) {
        if (!field_is_span(field->type)) continue;
        struct span *span = field_in(row + 1, field);
        if (span->size > 0) memcpy(bytes, span->data, span->size);
        span->data = bytes;
        bytes += span->size;
    }
    row->written = event->time;
    return row;
}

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
        struct span bytes = bytes_of(body, *field);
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
    struct table_row *row = event.type == table_infos[walker->table].type
                                ? copy_event(table, &event, table_infos[walker->table].body_size)
                                : NULL;
    store->has_failed |= !row;
    if (!row) return NULL;
    row->serial = walker->serial;
    row->chained.next = table->removed;
    table->removed = &row->chained;
    return row;
}

static const struct table_row *first_stored(const struct tables *tables, enum table_id table,
                                            uint32_t list, const void *key)
{
    struct walker walker = {.list = list, .stored = (struct tables *)tables, .table = table};
    return read_stored(&walker, key);
}

static struct walker walk_stored(const struct tables *tables, enum table_id table, uint32_t list,
                                 const void *key)
{
    struct row_store *store = tables->store;
    return (struct walker){.next = first_stored(tables, table, list, key),
                           .list = list,
                           .count = store->count(store, name_list(tables, table, list, key)),
                           .began = store->last_serial,
                           .stored = (struct tables *)tables,
                           .table = table};
}

static void put_stored(struct tables *tables, enum table_id id, const struct event *event)
{
    const void *old = table_find(tables, id, &event->request);
    if (old) table_remove(tables, id, old);
    if (row_event_is_gone(event)) return;
    set_stored(tables, tables->store, ++tables->store->last_serial, event, true);
    if (event->time < tables->tables[id].oldest) tables->tables[id].oldest = event->time;
}

void tables_use_store(struct tables *tables, struct row_store *store)
{
    tables->store = store;
}

void tables_copy_to_store(const struct tables *tables, struct row_store *store)
{
    for (enum table_id id = 0; id < TABLE_COUNT; id++) {
        const void *row = NULL;
        if (store->lacks[id]) continue;
        FOR_EACH_ROW (row, table_walk(tables, id)) {
            struct event event = row_as_event(id, row);
            set_stored(tables, store, ++store->last_serial, &event, true);
        }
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

const void *table_find(const struct tables *tables, enum table_id table, const void *key)
{
    if (tables->store) return body_of(first_stored(tables, table, LIST_OF_KEY, key));
    const struct row_lookup *lookup = &tables->tables[table].by_key;
    return body_of(find_row(lookup, hash_key(tables, lookup, key), key));
}

static void append(struct row_list *list, struct table_row *row, uint32_t which)
{
    *links_of(row, which) = (struct row_links){list->last, NULL, list};
    *(list->last ? &links_of(list->last, which)->next : &list->first) = row;
    list->last = row;
    list->count++;
}

/* The row keeps its `next`, so that a walk can go on from it. */
static struct row_list *unlink_row(struct table_row *row, uint32_t which)
{
    struct row_links *links = links_of(row, which);
    struct row_list *list = links->list;
    *(links->previous ? &links_of(links->previous, which)->next : &list->first) = links->next;
    *(links->next ? &links_of(links->next, which)->previous : &list->last) = links->previous;
    links->list = NULL;
    list->count--;
    return list;
}

static void leave_groups(struct row_table *table, struct table_row *row, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        struct row_list *list = unlink_row(row, i + 1);
        if (list->count > 0) continue;
        buckets_remove(&table->indexes[i].buckets, &group_of(list)->chained);
        free(group_of(list));
    }
}

static void detach_row(struct row_table *table, struct table_row *row)
{
    unlink_row(row, 0);
    leave_groups(table, row, table->index_count);
    buckets_remove(&table->by_key.buckets, &row->chained);
    row->chained.next = table->removed;
    table->removed = &row->chained;
}

void table_remove(struct tables *tables, enum table_id table, const void *row)
{
    if (tables->store) {
        struct event event = row_as_event(table, row);
        set_stored(tables, tables->store, row_of(row)->serial, &event, false);
        return;
    }
    detach_row(&tables->tables[table], row_of(row));
}

static bool join_group(const struct tables *tables, struct row_lookup *index, struct table_row *row)
{
    uint64_t hash = hash_key(tables, index, body_of(row));
    struct row_group *group = find_group(index, hash, body_of(row));
    if (!group) {
        group = buckets_reserve(&index->buckets) ? calloc(1, sizeof *group) : NULL;
        if (!group) return false;
        buckets_add(&index->buckets, &group->chained, hash);
    }
    append(&group->list, row, index->list);
    return true;
}

static bool add_row(struct tables *tables, enum table_id id, const struct event *event,
                    uint64_t hash)
{
    struct row_table *table = &tables->tables[id];
    struct table_row *row = buckets_reserve(&table->by_key.buckets)
                                ? copy_event(table, event, table_infos[id].body_size)
                                : NULL;
    if (!row) return false;
    for (uint32_t i = 0; i < table->index_count; i++) {
        if (join_group(tables, &table->indexes[i], row)) continue;
        leave_groups(table, row, i);
        free(links_of(row, table->index_count));
        return false;
    }
    row->serial = ++tables->serial;
    append(&table->list, row, 0);
    buckets_add(&table->by_key.buckets, &row->chained, hash);
    return true;
}

bool tables_put(struct tables *tables, const struct event *event)
{
    enum table_id id = table_of(event->type);
    if (tables->store) {
        put_stored(tables, id, event);
        return true;
    }
    const struct row_lookup *by_key = &tables->tables[id].by_key;
    uint64_t hash = hash_key(tables, by_key, &event->request);
    const struct table_row *old = find_row(by_key, hash, &event->request);
    if (!row_event_is_gone(event) && !add_row(tables, id, event, hash)) return false;
    if (old) table_remove(tables, id, body_of(old));
    return true;
}

bool tables_put_by_time(struct tables *tables, const struct event *event)
{
    if (!tables_put(tables, event)) return false;
    struct row_list *list = &tables->tables[table_of(event->type)].list;
    struct table_row *row = list->last;
    struct table_row *next = row;
    while (links_of(next, 0)->previous && links_of(next, 0)->previous->written > row->written)
        next = links_of(next, 0)->previous;
    if (next == row) return true;

    unlink_row(row, 0);
    struct table_row *previous = links_of(next, 0)->previous;
    *links_of(row, 0) = (struct row_links){previous, next, list};
    *(previous ? &links_of(previous, 0)->next : &list->first) = row;
    links_of(next, 0)->previous = row;
    list->count++;
    return true;
}

void table_clamp_times(struct tables *tables, enum table_id table, playlog_ticks now)
{
    struct table_row *row = tables->tables[table].list.last;
    for (; row && row->written > now; row = links_of(row, 0)->previous)
        row->written = now;
}

static bool is_due(enum table_id table, playlog_ticks written, playlog_ticks now)
{
    int64_t seconds = table_infos[table].seconds;
    return seconds != FOR_EVER &&
           now / PLAYLOG_TICKS_PER_SECOND - written / PLAYLOG_TICKS_PER_SECOND >= seconds;
}

/* Every reply asks, so the store is read only if its oldest row may be due. */
static const struct table_row *oldest_stored(const struct tables *tables, enum table_id table,
                                             playlog_ticks now)
{
    playlog_ticks *oldest = (playlog_ticks *)&tables->tables[table].oldest;
    if (tables->store->lacks[table] || !is_due(table, *oldest, now)) return NULL;
    const struct table_row *row = first_stored(tables, table, 0, NULL);
    *oldest = row ? row->written : now;
    return row;
}

const void *table_overdue(const struct tables *tables, enum table_id table, playlog_ticks now)
{
    const struct table_row *row =
        tables->store ? oldest_stored(tables, table, now) : tables->tables[table].list.first;
    return row && is_due(table, row->written, now) ? body_of(row) : NULL;
}

playlog_ticks row_written(const void *row)
{
    return row_of(row)->written;
}

int64_t row_time(const struct tables *tables, const void *row)
{
    playlog_ticks time = row_written(row) - tables->clock.running + tables->clock.wall;
    return time / PLAYLOG_TICKS_PER_SECOND - PLAYLOG_TICKS_UNIX_EPOCH / PLAYLOG_TICKS_PER_SECOND;
}

int64_t row_age(const struct tables *tables, const void *row, int64_t since, int64_t now)
{
    int64_t written = tables->clock.wall != 0 ? row_time(tables, row) : since;
    return now - (written < since ? written : since);
}

struct event row_as_event(enum table_id table, const void *row)
{
    struct event event = {.type = table_infos[table].type, .time = row_written(row)};
    memcpy(&event.request, row, table_infos[table].body_size);
    return event;
}

struct event row_as_gone(enum table_id table, const void *row)
{
    struct event event = row_as_event(table, row);
    *(bool *)event_field(&event, event_infos[event.type].fields()) = true;
    return event;
}

struct walker table_walk(const struct tables *tables, enum table_id table)
{
    if (tables->store) return walk_stored(tables, table, 0, NULL);
    const struct row_list *list = &tables->tables[table].list;
    return (struct walker){list->first, 0, list->count, .began = tables->serial};
}

struct walker index_walk(const struct tables *tables, enum index_id index, const void *key)
{
    const struct row_lookup *lookup = &tables->indexes[index];
    if (tables->store) return walk_stored(tables, index_infos[index].table, lookup->list, key);
    const struct row_group *group = find_group(lookup, hash_key(tables, lookup, key), key);
    if (!group) return (struct walker){0};
    return (struct walker){group->list.first, lookup->list, group->list.count,
                           .began = tables->serial};
}

struct walker walk_backwards(struct walker walker)
{
    walker.serial = UINT64_MAX;
    if (walker.next && !walker.stored) walker.next = links_of(walker.next, walker.list)->list->last;
    walker.is_backwards = true;
    return walker;
}

const void *walker_next(struct walker *walker)
{
    if (walker->stored) {
        const struct table_row *row =
            walker->next ? read_stored(walker, body_of(walker->next)) : NULL;
        return row && row->serial <= walker->began ? body_of(row) : NULL;
    }
    while (walker->next && walker->next->serial <= walker->began) {
        const struct table_row *row = walker->next;
        const struct row_links *links = links_of(row, walker->list);
        walker->next = walker->is_backwards ? links->previous : links->next;
        if (links->list) return body_of(row);
    }
    return NULL;
}
