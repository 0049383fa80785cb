/* What tables in memory and tables in a store share. Only their two files use this header. */
#ifndef PROJECTIONS_SERVICE_TABLE_LAYOUT_H
#define PROJECTIONS_SERVICE_TABLE_LAYOUT_H

#include "projections/service/buckets.h"
#include "projections/service/tables.h"

enum {
    KEY_FIELDS_MAX = 5,
    LIST_OF_KEY = UINT8_MAX, /* In a store, each key has a list of its one row. */
};

struct table_info {
    enum event_type type;
    size_t body_size;
    const char *key;
    int64_t seconds;
};

struct index_info {
    enum table_id table;
    const char *fields;
};

extern const struct table_info table_infos[TABLE_COUNT];
extern const struct index_info index_infos[INDEX_COUNT];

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
    struct note_hashes notes; /* In memory, these take the place of the rows of that table. */
    struct row_store *store;
    struct buffer list_name;
    struct {
        bool is_set;
        uint64_t serial;
        playlog_ticks wall;
        playlog_ticks running;
    } checkpoint;
    bool watches_reads;
    bool has_read_change;
};

static inline struct row_links *links_of(const struct table_row *row, uint32_t list)
{
    return (struct row_links *)row - 1 - list;
}

static inline const void *body_of(const struct table_row *row)
{
    return row ? row + 1 : NULL;
}

static inline struct table_row *row_of(const void *body)
{
    return (struct table_row *)body - 1;
}

/* Returns the bytes of a field's value. */
struct span row_field(const void *body, const struct field_info *field);

/* Returns a new row that is in no list, or NULL if memory ran out. */
struct table_row *row_from_event(const struct row_table *table, const struct event *event,
                                 size_t body_size);

/* These return whether an event removes its row, and whether a row's time is up. */
bool row_event_is_gone(const struct event *event);
bool row_is_due(enum table_id table, playlog_ticks written, playlog_ticks now);

/* These read one of a store's lists, which is that of the key's row, of the table, or of a group.
 */
const struct table_row *stored_first(const struct tables *tables, enum table_id table,
                                     uint32_t list, const void *key);
struct walker stored_walk(const struct tables *tables, enum table_id table, uint32_t list,
                          const void *key);
const void *stored_next(struct walker *walker);

/* Returns a table's oldest row, or NULL if that cannot be due yet. */
const struct table_row *stored_oldest(const struct tables *tables, enum table_id table,
                                      playlog_ticks now);

/* These do in a store what tables_put and table_remove do. */
void stored_put(struct tables *tables, enum table_id id, const struct event *event);
void stored_remove(struct tables *tables, enum table_id table, const void *row);

#endif
