/*
 * A server's tables. Each row is a copy of the last event about one thing, and is found by that
 * event's own fields. Rows are listed in the order of their last writes, never in hash order.
 */
#ifndef PROJECTIONS_SERVICE_TABLES_H
#define PROJECTIONS_SERVICE_TABLES_H

#include "projections/service/clock.h"
#include "projections/service/note_hashes.h"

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
 * TABLE(event, key, seconds) declares a table, whose rows may be dropped that long after their last
 * write. That only frees memory: the rules check times themselves. A row's time is the clock's
 * running time, except for a `recent_rating`, which has the time at which it was earned.
 * Notes are read only through note_hash and table_visit, as they are not rows in memory.
 * Replies and committed epochs are rows only if they were written in format 1; see struct service.
 * INDEX(event, name, fields) declares an index, which lists the rows that agree in those fields.
 */
/* clang-format off */
#define TABLES(TABLE, INDEX)                                                                       \
    TABLE(title, "number", FOR_EVER)                INDEX(title, by_id, "id")                      \
    TABLE(note, "number", FOR_EVER)                                                                \
    TABLE(asset, "title hash", FOR_EVER)            INDEX(asset, by_hash, "hash")                  \
    TABLE(avatar_catalog, "version", FOR_EVER)                                                     \
    TABLE(served_avatar, "gamer", FOR_EVER)                                                        \
    TABLE(board, "title key mode", FOR_EVER)        INDEX(board, of_title, "title")                \
    TABLE(board_bounds, "title key", FOR_EVER)                                                     \
    TABLE(provisioning, "title", FOR_EVER)                                                         \
    TABLE(title_player, "title gamer", FOR_EVER)                                                   \
    TABLE(account, "gamer", FOR_EVER)               INDEX(account, by_id, "id")                    \
                                                    INDEX(account, by_picture, "picture")          \
    TABLE(board_ban, "gamer", FOR_EVER)                                                            \
    TABLE(ban_terms, "gamer is_whole", FOR_EVER)    INDEX(ban_terms, by_end, "has_end")            \
    TABLE(banned_family, "family", FAMILY_SECONDS)                                                 \
    TABLE(player_reset, "title gamer", FOR_EVER)                                                   \
    TABLE(operator_action, "number", FOR_EVER)      INDEX(operator_action, of_gamer, "gamer")      \
    TABLE(player_report, "number", FOR_EVER)        INDEX(player_report, by_state, "is_closed")    \
                                                    INDEX(player_report, from, "gamer")            \
                                                    INDEX(player_report, about, "other")           \
    TABLE(account_name, "gamer", FOR_EVER)                                                         \
    TABLE(family, "number", FAMILY_SECONDS)         INDEX(family, by_access, "access")             \
                                                    INDEX(family, of_gamer, "gamer")               \
    TABLE(refresh_token, "hash", FAMILY_SECONDS)                                                   \
    TABLE(refresh_attempt, "family", FAMILY_SECONDS)                                               \
    TABLE(family_end, "family", FAMILY_SECONDS)                                                    \
    TABLE(sign_up_policy, "title", FOR_EVER)                                                       \
    TABLE(machine_key, "hash", FOR_EVER)            INDEX(machine_key, of_gamer, "gamer")          \
    TABLE(key_end, "hash", FOR_EVER)                                                               \
    TABLE(link_code, "gamer", AN_HOUR)              INDEX(link_code, by_hash, "hash")              \
    TABLE(recovery_code, "hash", FOR_EVER)          INDEX(recovery_code, of_gamer, "gamer")        \
    TABLE(former_gamertag, "holder", FOR_EVER)      INDEX(former_gamertag, of_gamer, "gamer")      \
    TABLE(account_login, "number", FOR_EVER)        INDEX(account_login, of_gamer,                 \
                                                          "gamer is_subject")                      \
    TABLE(token_key, "title key", FOR_EVER)         INDEX(token_key, of_title, "title")            \
    TABLE(spent_token, "hash", AN_HOUR)                                                            \
    TABLE(name_rule, "note", FOR_EVER)                                                             \
    TABLE(friend_edge, "gamer other", FOR_EVER)     INDEX(friend_edge, from, "gamer")              \
                                                    INDEX(friend_edge, to, "other")                \
    TABLE(block, "gamer other", FOR_EVER)           INDEX(block, from, "gamer")                    \
                                                    INDEX(block, to, "other")                      \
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
    TABLE(salvaged_facts, "title gamer session block", FOR_EVER)                                   \
    TABLE(proof_rule, "title key", FOR_EVER)        INDEX(proof_rule, of_title, "title")           \
    TABLE(proof, "title gamer session sequence", FOR_EVER)                                         \
                                                    INDEX(proof, of_gamer, "gamer")                \
    TABLE(claim, "title gamer session sequence", FOR_EVER)                                         \
                                                    INDEX(claim, of_gamer, "gamer standing")       \
                                                    INDEX(claim, of_row,                           \
                                                          "title board mode season gamer")         \
                                                    INDEX(claim, of_board,                         \
                                                          "title board mode season standing")      \
    TABLE(mode_quota, "title gamer", FOR_EVER)                                                     \
    TABLE(recent_rating, "title board mode gamer", A_WEEK)                                         \
    TABLE(benched_rating, "title gamer board mode season", FOR_EVER)                               \
                                                    INDEX(benched_rating, of_gamer, "gamer")       \
    TABLE(upload, "id", FOR_EVER)                   INDEX(upload, by_label, "label_note")          \
                                                    INDEX(upload, of_gamer, "title gamer")         \
                                                    INDEX(upload, of_kind, "title kind")           \
                                                    INDEX(upload, by_subject, "title subject")     \
    TABLE(upload_piece, "upload number", FOR_EVER)  INDEX(upload_piece, of_upload, "upload")       \
    TABLE(upload_mention, "upload gamer", FOR_EVER) INDEX(upload_mention, of_upload, "upload")     \
                                                    INDEX(upload_mention, of_gamer, "gamer")       \
    TABLE(console_operator, "name", FOR_EVER)                                                      \
    TABLE(finding_dismissal, "found_at kind", FOR_EVER)                                            \
    TABLE(reply, "title id", A_DAY)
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

/* Returns empty tables, or NULL if memory ran out. */
struct tables *tables_create(void);
void tables_free(struct tables *tables);

/*
 * Tables may be kept outside memory. A store has each row under a serial number, and named lists of
 * those numbers in rising order. A row that is read from it lasts until tables_free_removed.
 */
struct row_store {
    /* Moves `*serial` to the list's next row, or to the one before. Returns false at the end. */
    bool (*step)(struct row_store *store, struct span list, bool is_backwards, uint64_t *serial,
                 struct event *row);
    uint32_t (*count)(struct row_store *store, struct span list);
    /* These add a row, or with NULL remove it, and add a number to a list or remove it. */
    void (*set_row)(struct row_store *store, uint64_t serial, const struct event *row);
    void (*set_listed)(struct row_store *store, struct span list, uint64_t serial, bool is_listed);
    uint64_t last_serial;
    bool lacks[TABLE_COUNT]; /* It does not keep these tables, so reading one is a failure. */
    bool has_failed;         /* Nothing that has been read since it was opened may be trusted. */
};

/* Moves empty tables, whose clock has started, into a store. They cannot then roll back. */
void tables_use_store(struct tables *tables, struct row_store *store);

/* Adds the rows of tables in memory to an empty store. */
void tables_copy_to_store(const struct tables *tables, struct row_store *store);

/* Appends all that the meaning of a store's lists and rows depends on. */
void tables_describe(struct buffer *out);

/* Rehashes, so that a client cannot choose ids that collide. Nothing else depends on the seed. */
void tables_reseed(struct tables *tables, uint64_t seed);

struct server_clock *tables_clock(const struct tables *tables);

/* Sets the clock of tables that release one wrote, and moves rows from after `now` back to it. */
void tables_start_clock(struct tables *tables, playlog_ticks now);

/*
 * From a checkpoint on, rows that are replaced or removed are kept. Rolling back restores them,
 * though not their order, and returns false if memory ran out. Either of the last two ends it.
 */
void tables_checkpoint(struct tables *tables);
bool tables_roll_back(struct tables *tables);
void tables_end_checkpoint(struct tables *tables);

/*
 * Starts or stops watching what is found and walked. Returns whether any of that, since the last
 * call, has changed since the checkpoint.
 */
bool tables_watch_reads(struct tables *tables, bool watches);

/* Returns the table that holds events of this type, or TABLE_COUNT. */
enum table_id table_of(enum event_type type);

/* Replaces, adds or removes the event's row. Without memory it returns false, changing nothing. */
bool tables_put(struct tables *tables, const struct event *event);

/* Does the same, but lists the row by its event's time, which may be long past. */
bool tables_put_by_time(struct tables *tables, const struct event *event);

/* Moves the rows of such a table that are listed later than `now` back to it. */
void table_clamp_times(struct tables *tables, enum table_id table, playlog_ticks now);

/* Frees the rows that were replaced or removed, which stay readable until then. */
void tables_free_removed(struct tables *tables);

/* Returns the row, as its event's body, whose key fields are those of the body `key`, or NULL. */
const void *table_find(const struct tables *tables, enum table_id table, const void *key);

/* Returns the row that was written longest ago if its time is up, or NULL. */
const void *table_overdue(const struct tables *tables, enum table_id table, playlog_ticks now);
void table_remove(struct tables *tables, enum table_id table, const void *row);

/* These return when a row was last written, and the event that wrote it. */
playlog_ticks row_written(const void *row);
struct event row_as_event(enum table_id table, const void *row);

/* Returns the Unix second of the row's last write, had the wall clock always been as it is now. */
int64_t row_time(const struct tables *tables, const void *row);

/* Returns the seconds since a time in the row, which a clock that was set back does not shorten. */
int64_t row_age(const struct tables *tables, const void *row, int64_t since, int64_t now);

/* Returns the event that removes a row. The table's first field must be `gone`. */
struct event row_as_gone(enum table_id table, const void *row);

/* A walk sees the rows that existed when it began, except those replaced or removed since. */
struct walker {
    const struct table_row *next;
    uint32_t list;
    uint32_t count; /* There were this many rows when the walk began. */
    uint64_t began;
    bool is_backwards;
    /* In a store, `next` stays a row of the list, and the walk is at this serial number. */
    struct tables *stored;
    enum table_id table;
    uint64_t serial;
};

/* These begin a walk over all rows, and over those whose indexed fields are as in `key`. */
struct walker table_walk(const struct tables *tables, enum table_id table);
struct walker index_walk(const struct tables *tables, enum index_id index, const void *key);

/* Turns a walk that has not begun around. No row may change during this one. */
struct walker walk_backwards(struct walker walker);

/* Returns the next row, or NULL at the end. */
const void *walker_next(struct walker *walker);

/* Gives each row, as its event, in the order of a walk. The tables must be in memory. */
void table_visit(const struct tables *tables, enum table_id table, row_visitor *visit,
                 void *context);

/* Returns a note's hash, which lasts until a note is added or removed, or is empty if it is gone.
 */
struct span note_hash(const struct tables *tables, uint64_t number);

static inline bool has_note(const struct tables *tables, uint64_t number)
{
    return note_hash(tables, number).size > 0;
}

/* These are the typed forms: FIND_ROW(tables, block, .gamer = a, .other = b). */
#define FIND_ROW(tables, type, ...)                                  \
    ((const struct type##_event *)table_find((tables), TABLE_##type, \
                                             &(struct type##_event){__VA_ARGS__}))
#define ALL_ROWS(tables, type) table_walk((tables), TABLE_##type)
#define SOME_ROWS(tables, type, index, ...) \
    index_walk((tables), INDEX_##type##_##index, &(struct type##_event){__VA_ARGS__})

/* Returns the first row of a walk, or NULL. */
static inline const void *first_row(struct walker walker)
{
    return walker_next(&walker);
}

/* Sets `row`, a pointer that is already declared, to each row of a walk. */
#define FOR_EACH_ROW(row, walk) \
    for (struct walker row##_walker = (walk); ((row) = walker_next(&row##_walker));)

#endif
