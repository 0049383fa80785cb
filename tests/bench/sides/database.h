/*
 * SQLite's side, as an expert would write it: WAL with synchronous=FULL, a large cache, prepared
 * statements, integer keys, and an event table beside indexed tables of the current state.
 */
#ifndef TESTS_BENCH_SIDES_DATABASE_H
#define TESTS_BENCH_SIDES_DATABASE_H

#include "tests/bench/harness/trial.h"

#include <sqlite3.h>

enum {
    STATEMENTS_MAX = 32
};

struct database {
    sqlite3 *handle;
    uint32_t gamers; /* that this connection has added */
    uint32_t statement_count;
    struct {
        const char *sql;
        sqlite3_stmt *prepared;
    } statements[STATEMENTS_MAX];
};

/* In the working directory. */
struct database database_create(void);
struct database sqlite_open(void);
void sqlite_close(struct database *database);

/* Binds integers to a statement, which is prepared once. `sql` must be a literal. */
#define QUERY(database, sql, ...)                                     \
    database_query((database), (sql), (const int64_t[]){__VA_ARGS__}, \
                   COUNT_OF(((const int64_t[]){__VA_ARGS__})))
sqlite3_stmt *database_query(struct database *database, const char *sql, const int64_t *values,
                             size_t count);

/* False, with the statement reset, if there are no more rows. */
bool query_next(sqlite3_stmt *query);

/* The first column of the first row; 0 if there is none. */
int64_t query_integer(sqlite3_stmt *query);

void database_begin(struct database *database);
void database_commit(struct database *database);

/* These belong inside a transaction. */

void database_add_catalog(struct database *database, uint32_t achievements);
void database_log_score(struct database *database, const struct score *score);
void database_perform(struct database *database, const struct action *action);

/* These commit. */

void database_ingest(struct database *database, const struct work *work, uint32_t first,
                     uint32_t count, uint32_t per_commit);

/* Makes the board again from the events, with each gamer's best rating or else the first. */
void database_re_rank(struct database *database, bool keeps_best);

/* database_reads.c. See game.h and stored.h for the answers. */

answer database_achievements(struct database *database);
answer database_profile(struct database *database);
answer database_stat(struct database *database, uint32_t subject);
answer database_progress(struct database *database, const struct work *work);
answer database_session(struct database *database);
answer database_boards(struct database *database);

int64_t database_find_gamer(struct database *database, const char *gamertag);

/* A point in the board's index, and how many rows come before it. */
struct bookmark {
    int64_t score;
    int64_t reached;
    int64_t place;
};

struct bookmark database_seek(struct database *database, uint32_t place);

/* Reads a page, and moves the bookmark past it. */
answer database_page(struct database *database, struct bookmark *bookmark);

answer database_page_around(struct database *database, const char *gamertag);
answer database_entry(struct database *database, const char *gamertag);

/* Gamers 0 to 3, ranked among themselves. */
answer database_signed_in(struct database *database);

#endif
