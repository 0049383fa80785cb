/*
 * A server's rows. Each is a copy of the last event about one thing, found by that event's own
 * fields. Rows are listed in the order in which they were last written, never in that of a hash.
 */
#ifndef PROJECTIONS_SERVICE_TABLES_H
#define PROJECTIONS_SERVICE_TABLES_H

#include "events/event.h"

enum {
    FOR_EVER = 0,
    AN_HOUR = 3600,
    A_DAY = 24 * AN_HOUR,
    A_WEEK = 7 * A_DAY,
    A_YEAR = 365 * A_DAY,
    FAMILY_SECONDS = 30 * A_DAY,
    TICKET_SECONDS = 60,
};

/*
 * TABLE(event, its key, seconds). A row may be dropped that long after it was last written. Rules
 * go by their own times, so that is only to free its memory.
 * INDEX(event, name, fields) lists the rows that agree in those fields.
 */
/* clang-format off */
#define TABLES(TABLE, INDEX)                                                                       \
    TABLE(title, "number", FOR_EVER)                INDEX(title, by_id, "id")                      \
    TABLE(note, "number", FOR_EVER)                                                                \
    TABLE(asset, "title hash", FOR_EVER)            INDEX(asset, by_hash, "hash")                  \
    TABLE(board, "title key mode", FOR_EVER)        INDEX(board, of_title, "title")                \
    TABLE(account, "gamer", FOR_EVER)               INDEX(account, by_id, "id")                    \
                                                    INDEX(account, by_picture, "picture")          \
    TABLE(family, "number", FAMILY_SECONDS)         INDEX(family, by_access, "access")             \
                                                    INDEX(family, of_gamer, "gamer")               \
    TABLE(refresh_token, "hash", FAMILY_SECONDS)                                                   \
    TABLE(friend_edge, "gamer other", FOR_EVER)     INDEX(friend_edge, from, "gamer")              \
                                                    INDEX(friend_edge, to, "other")                \
    TABLE(block, "gamer other", FOR_EVER)           INDEX(block, from, "gamer")                    \
    TABLE(review, "gamer other", FOR_EVER)          INDEX(review, from, "gamer")                   \
                                                    INDEX(review, to, "other avoids")              \
    TABLE(rich_presence, "gamer title", FOR_EVER)                                                  \
    TABLE(message, "id", FOR_EVER)                  INDEX(message, to, "gamer")                    \
                                                    INDEX(message, from, "sender")                 \
    TABLE(party_member, "gamer", FOR_EVER)          INDEX(party_member, of_party, "party")         \
    TABLE(party_invitation, "party gamer", AN_HOUR) INDEX(party_invitation, of_party, "party")     \
                                                    INDEX(party_invitation, to, "gamer")           \
    TABLE(match, "id", FOR_EVER)                    INDEX(match, of_title, "title")                \
                                                    INDEX(match, of_host, "gamer")                 \
    TABLE(member, "title gamer", FOR_EVER)          INDEX(member, of_match, "match")               \
    TABLE(ejection, "match gamer", FOR_EVER)        INDEX(ejection, of_match, "match")             \
    TABLE(invitation, "id", A_DAY)                  INDEX(invitation, of_title, "title")           \
                                                    INDEX(invitation, of_match, "match")           \
                                                    INDEX(invitation, to, "title gamer")           \
    TABLE(invitation_quota, "title gamer", AN_HOUR) INDEX(invitation_quota, of_title, "title")     \
    TABLE(relay_ticket, "hash", TICKET_SECONDS)     INDEX(relay_ticket, of_title, "title")         \
                                                    INDEX(relay_ticket, of_match, "match")         \
    TABLE(epoch, "id", A_DAY)                       INDEX(epoch, of_gamer, "gamer is_committed")   \
    TABLE(tally, "family", A_YEAR)                  INDEX(tally, by_id, "title id")                \
    TABLE(round, "match revision", FOR_EVER)        INDEX(round, of_match, "match")                \
                                                    INDEX(round, of_title, "title is_resolved")    \
    TABLE(round_report, "match revision machine", FOR_EVER)                                        \
                                                    INDEX(round_report, of_round, "match revision")\
    TABLE(recent_rating, "title board mode gamer", A_WEEK)                                         \
    TABLE(benched_rating, "title gamer board mode season", FOR_EVER)                               \
                                                    INDEX(benched_rating, of_gamer, "gamer")       \
    TABLE(reply, "title id", A_DAY)                 INDEX(reply, of_title, "title")
/* clang-format on */

#define DECLARE_TABLE(type, key, seconds) TABLE_##type,
#define DECLARE_INDEX(type, name, fields) INDEX_##type##_##name,

enum table_id {
    TABLES(DECLARE_TABLE, NOT_LISTED) TABLE_COUNT
};

enum index_id {
    TABLES(NOT_LISTED, DECLARE_INDEX) INDEX_COUNT
};

struct tables;

/* NULL if memory ran out. */
struct tables *tables_create(void);
void tables_free(struct tables *tables);

/* Hashes anew, so that a client cannot choose ids that collide. Nothing else depends on the seed.
 */
void tables_reseed(struct tables *tables, uint64_t seed);

/* TABLE_COUNT if events of this type are not rows. */
enum table_id table_of(enum event_type type);

/* Replaces, adds or removes the event's row. False, with nothing changed, if memory ran out. */
bool tables_put(struct tables *tables, const struct event *event);

/*
 * A row is given as the body of its event. It stays readable, even once it is replaced, until
 * tables_bury is called.
 */
void tables_bury(struct tables *tables);

/* `key` is a body that has the fields of the table's key. NULL if there is no such row. */
const void *table_find(const struct tables *tables, enum table_id table, const void *key);

/* The row that was written longest ago, if its time is up. Else NULL. */
const void *table_overdue(const struct tables *tables, enum table_id table, playlog_ticks now);
void table_remove(struct tables *tables, enum table_id table, const void *row);

playlog_ticks row_written(const void *row);
struct event row_as_event(enum table_id table, const void *row);

/* The event that ends it, for a table whose first field is `gone`. */
struct event row_as_gone(enum table_id table, const void *row);

/* A walk sees the rows that were there when it began, but for those replaced or removed since. */
struct walker {
    const struct table_row *next;
    uint32_t list;
    uint32_t count; /* when it began */
    uint64_t began;
};

struct walker table_walk(const struct tables *tables, enum table_id table);

/* `key` is a body that has the fields of the index. */
struct walker index_walk(const struct tables *tables, enum index_id index, const void *key);

/* NULL at the end. */
const void *walker_next(struct walker *walker);

/* The same with types: FIND_ROW(tables, block, .gamer = a, .other = b). */
#define FIND_ROW(tables, type, ...)                                  \
    ((const struct type##_event *)table_find((tables), TABLE_##type, \
                                             &(struct type##_event){__VA_ARGS__}))
#define ALL_ROWS(tables, type) table_walk((tables), TABLE_##type)
#define SOME_ROWS(tables, type, index, ...) \
    index_walk((tables), INDEX_##type##_##index, &(struct type##_event){__VA_ARGS__})

static inline const void *first_row(struct walker walker)
{
    return walker_next(&walker);
}

/* Sets `row`, a pointer that is declared already, to each in turn. */
#define FOR_EACH_ROW(row, walk) \
    for (struct walker row##_walker = (walk); ((row) = walker_next(&row##_walker));)

#endif
