#include "projections/service/table_layout.h"

#include <assert.h>
#include <stdlib.h>

enum {
    BODY_OFFSET = offsetof(struct event, request)
};

#define DESCRIBE_TABLE(type, key, seconds) \
    {EVENT_##type, sizeof(struct type##_event), key, seconds},
const struct table_info table_infos[TABLE_COUNT] = {TABLES(DESCRIBE_TABLE, NOT_LISTED)};

#define DESCRIBE_INDEX(type, name, fields) {TABLE_##type, fields},
const struct index_info index_infos[INDEX_COUNT] = {TABLES(NOT_LISTED, DESCRIBE_INDEX)};

static void *field_in(const void *body, const struct field_info *field)
{
    return (char *)body + field->offset - BODY_OFFSET;
}

struct span row_field(const void *body, const struct field_info *field)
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
        hash = hash_bytes(hash, row_field(body, *field));
    return hash;
}

static bool has_same_key(const struct row_lookup *lookup, const void *a, const void *b)
{
    for (const struct field_info *const *field = lookup->fields; *field; field++) {
        if (!span_equal(row_field(a, *field), row_field(b, *field))) return false;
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
    note_hashes_settle(&tables->notes);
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
    note_hashes_free(&tables->notes);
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

static void clamp_time(playlog_ticks *written, playlog_ticks now, playlog_ticks *latest)
{
    if (*written > now) *written = now;
    if (*written > *latest) *latest = *written;
}

void tables_start_clock(struct tables *tables, playlog_ticks now)
{
    playlog_ticks latest = 0;
    for (enum table_id id = 0; id < TABLE_COUNT; id++) {
        if (id == TABLE_recent_rating) continue;
        struct table_row *row = tables->tables[id].list.first;
        for (; row; row = links_of(row, 0)->next)
            clamp_time(&row->written, now, &latest);
    }
    for (uint32_t i = 0; i < tables->notes.all.count; i++)
        clamp_time(&tables->notes.all.items[i].written, now, &latest);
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
    note_hashes_roll_back(&tables->notes);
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

bool row_event_is_gone(const struct event *event)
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

struct table_row *row_from_event(const struct row_table *table, const struct event *event,
                                 size_t body_size)
{
    const struct field_info *fields = event_infos[event->type].fields();
    size_t size =
        (table->index_count + 1) * sizeof(struct row_links) + sizeof(struct table_row) + body_size;
    for (const struct field_info *field = fields; field->name; field++)
        size += field_is_span(field->type) ? row_field(&event->request, field).size : 0;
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

bool tables_watch_reads(struct tables *tables, bool watches)
{
    bool has_read_change = tables->has_read_change;
    tables->has_read_change = false;
    tables->watches_reads = watches && tables->checkpoint.is_set;
    return has_read_change;
}

/* Notes a read whose newest row is this one, or NULL. Without a lookup it is of the whole table. */
static void watch_read(const struct tables *tables, enum table_id id,
                       const struct table_row *newest, const struct row_lookup *lookup,
                       const void *key)
{
    const struct row_table *table = &tables->tables[id];
    bool has_changed = newest && newest->serial > tables->checkpoint.serial;
    bool is_settled = newest && lookup == &table->by_key;
    for (const struct chained *it = table->removed; it && !has_changed && !is_settled;
         it = it->next)
        has_changed = !lookup || has_same_key(lookup, body_of((const struct table_row *)it), key);
    ((struct tables *)tables)->has_read_change |= has_changed;
}

const void *table_find(const struct tables *tables, enum table_id table, const void *key)
{
    if (tables->store) return body_of(stored_first(tables, table, LIST_OF_KEY, key));
    assert(table != TABLE_note);
    const struct row_lookup *lookup = &tables->tables[table].by_key;
    const struct table_row *row = find_row(lookup, hash_key(tables, lookup, key), key);
    if (tables->watches_reads) watch_read(tables, table, row, lookup, key);
    return body_of(row);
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
    if (tables->store)
        stored_remove(tables, table, row);
    else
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
                                ? row_from_event(table, event, table_infos[id].body_size)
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
        stored_put(tables, id, event);
        return true;
    }
    if (id == TABLE_note) return note_hashes_put(&tables->notes, event);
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

bool row_is_due(enum table_id table, playlog_ticks written, playlog_ticks now)
{
    int64_t seconds = table_infos[table].seconds;
    return seconds != FOR_EVER &&
           now / PLAYLOG_TICKS_PER_SECOND - written / PLAYLOG_TICKS_PER_SECOND >= seconds;
}

const void *table_overdue(const struct tables *tables, enum table_id table, playlog_ticks now)
{
    const struct table_row *row =
        tables->store ? stored_oldest(tables, table, now) : tables->tables[table].list.first;
    return row && row_is_due(table, row->written, now) ? body_of(row) : NULL;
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
    if (tables->store) return stored_walk(tables, table, 0, NULL);
    assert(table != TABLE_note);
    const struct row_list *list = &tables->tables[table].list;
    if (tables->watches_reads) watch_read(tables, table, list->last, NULL, NULL);
    return (struct walker){list->first, 0, list->count, .began = tables->serial};
}

struct walker index_walk(const struct tables *tables, enum index_id index, const void *key)
{
    const struct row_lookup *lookup = &tables->indexes[index];
    if (tables->store) return stored_walk(tables, index_infos[index].table, lookup->list, key);
    const struct row_group *group = find_group(lookup, hash_key(tables, lookup, key), key);
    if (tables->watches_reads)
        watch_read(tables, index_infos[index].table, group ? group->list.last : NULL, lookup, key);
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
    if (walker->stored) return stored_next(walker);
    while (walker->next && walker->next->serial <= walker->began) {
        const struct table_row *row = walker->next;
        const struct row_links *links = links_of(row, walker->list);
        walker->next = walker->is_backwards ? links->previous : links->next;
        if (links->list) return body_of(row);
    }
    return NULL;
}

void table_visit(const struct tables *tables, enum table_id table, row_visitor *visit,
                 void *context)
{
    if (table == TABLE_note) {
        note_hashes_visit(&tables->notes, visit, context);
        return;
    }
    const void *row = NULL;
    FOR_EACH_ROW (row, table_walk(tables, table)) {
        struct event event = row_as_event(table, row);
        visit(context, &event);
    }
}

struct span note_hash(const struct tables *tables, uint64_t number)
{
    if (tables->store) {
        const struct note_event *row = FIND_ROW(tables, note, .number = number);
        return row ? row->hash : (struct span){0};
    }
    return note_hashes_find(&tables->notes, number);
}
