/* The schema, and all writes. */
#include "tests/bench/sides/database.h"

#include "tests/bench/sides/game.h"

static const char settings[] = "PRAGMA synchronous = FULL;"
                               "PRAGMA cache_size = -262144;"
                               "PRAGMA mmap_size = 2000000000;"
                               "PRAGMA temp_store = MEMORY;";

/* A score is a negated rating, so that the index ascends in rank order and can be sought. */
static const char schema[] =
    "PRAGMA journal_mode = WAL;"
    "CREATE TABLE event(position INTEGER PRIMARY KEY, time, kind, gamer, subject, value, columns);"
    "CREATE TABLE gamer(id INTEGER PRIMARY KEY, gamertag TEXT UNIQUE);"
    "CREATE TABLE achievement(id INTEGER PRIMARY KEY, key, name, description, score);"
    "CREATE TABLE award(gamer INTEGER, achievement INTEGER, time,"
    "  PRIMARY KEY(gamer, achievement)) WITHOUT ROWID;"
    "CREATE TABLE stat(gamer INTEGER, id INTEGER, value, PRIMARY KEY(gamer, id)) WITHOUT ROWID;"
    "CREATE TABLE board(mode INTEGER, gamer INTEGER, score INTEGER, reached INTEGER, columns,"
    "  PRIMARY KEY(mode, gamer)) WITHOUT ROWID;"
    "CREATE INDEX ranking ON board(mode, score, reached);";

static void check(sqlite3 *handle, int code)
{
    if (code != SQLITE_OK) die("SQLite: %s", sqlite3_errmsg(handle));
}

static void execute(struct database *database, const char *sql)
{
    check(database->handle, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
}

struct database sqlite_open(void)
{
    struct database database = {0};
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    int code = sqlite3_open_v2("peer.sqlite", &database.handle, flags, NULL);
    check(database.handle, code);
    execute(&database, settings);
    return database;
}

void sqlite_close(struct database *database)
{
    for (uint32_t i = 0; i < database->statement_count; i++)
        sqlite3_finalize(database->statements[i].prepared);
    check(database->handle, sqlite3_close(database->handle));
}

static sqlite3_stmt *prepared(struct database *database, const char *sql)
{
    for (uint32_t i = 0; i < database->statement_count; i++) {
        if (database->statements[i].sql == sql) return database->statements[i].prepared;
    }
    if (database->statement_count == STATEMENTS_MAX) die("too many SQL statements");
    sqlite3_stmt *statement = NULL;
    check(database->handle, sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL));
    database->statements[database->statement_count].sql = sql;
    database->statements[database->statement_count++].prepared = statement;
    return statement;
}

sqlite3_stmt *database_query(struct database *database, const char *sql, const int64_t *values,
                             size_t count)
{
    sqlite3_stmt *query = prepared(database, sql);
    for (size_t i = 0; i < count; i++)
        check(database->handle, sqlite3_bind_int64(query, (int)i + 1, values[i]));
    return query;
}

bool query_next(sqlite3_stmt *query)
{
    if (sqlite3_step(query) == SQLITE_ROW) return true;
    check(sqlite3_db_handle(query), sqlite3_reset(query));
    return false;
}

int64_t query_integer(sqlite3_stmt *query)
{
    if (!query_next(query)) return 0;
    int64_t value = sqlite3_column_int64(query, 0);
    sqlite3_reset(query);
    return value;
}

/* Each of these binds the query's last parameter, and runs it. */

static void run_with_name(sqlite3_stmt *query, struct name name)
{
    sqlite3_bind_text(query, sqlite3_bind_parameter_count(query), name.text, -1, SQLITE_STATIC);
    query_next(query);
}

static void run_with_blob(sqlite3_stmt *query, struct span blob)
{
    sqlite3_bind_blob(query, sqlite3_bind_parameter_count(query), blob.data, (int)blob.size,
                      SQLITE_STATIC);
    query_next(query);
}

void database_begin(struct database *database)
{
    query_next(prepared(database, "BEGIN"));
}

void database_commit(struct database *database)
{
    query_next(prepared(database, "COMMIT"));
}

static void add_gamers_through(struct database *database, uint32_t gamer)
{
    for (; database->gamers <= gamer; database->gamers++) {
        run_with_name(QUERY(database, "INSERT OR IGNORE INTO gamer VALUES(?, ?)", database->gamers),
                      gamer_name(database->gamers));
    }
}

struct database database_create(void)
{
    struct database database = sqlite_open();
    execute(&database, schema);
    return database;
}

void database_add_catalog(struct database *database, uint32_t achievements)
{
    for (uint32_t i = 0; i < achievements; i++) {
        run_with_name(QUERY(database,
                            "INSERT INTO achievement(id, score, key, name, description) VALUES"
                            "(?, ?, ?, '" ACHIEVEMENT_NAME "', '" ACHIEVEMENT_DESCRIPTION "')",
                            i, i % SCORE_LIMIT),
                      subject_name(i));
    }
}

static void log_event(struct database *database, enum action_kind kind, int64_t gamer,
                      int64_t subject, int64_t value, struct span columns)
{
    run_with_blob(QUERY(database, "INSERT INTO event VALUES(NULL, ?, ?, ?, ?, ?, ?)", clock_now(),
                        kind, gamer, subject, value),
                  columns);
}

void database_log_score(struct database *database, const struct score *score)
{
    add_gamers_through(database, score->gamer);
    log_event(database, ACTION_RATING, score->gamer, score->mode, score->rating, score->columns);
}

static void rate(struct database *database, struct score score)
{
    database_log_score(database, &score);
    run_with_blob(QUERY(database,
                        "INSERT INTO board VALUES(?1, ?2, ?3, ?4, ?5) ON CONFLICT DO "
                        "UPDATE SET score = ?3, reached = ?4, columns = ?5 WHERE ?3 < score",
                        score.mode, score.gamer, -score.rating,
                        sqlite3_last_insert_rowid(database->handle)),
                  score.columns);
}

static void log_action(struct database *database, int64_t gamer, const struct action *action)
{
    log_event(database, action->kind, gamer, action->subject, action->value, (struct span){0});
}

void database_perform(struct database *database, const struct action *action)
{
    switch (action->kind) {
    case ACTION_AWARD:
        log_action(database, PLAYER, action);
        query_next(QUERY(database, "INSERT OR IGNORE INTO award VALUES(?, ?, ?)", PLAYER,
                         action->subject, clock_now()));
        break;
    case ACTION_RATING:
        rate(database, (struct score){.gamer = PLAYER, .rating = action->value});
        break;
    case ACTION_STAT:
        log_action(database, PLAYER, action);
        query_next(QUERY(database,
                         "INSERT INTO stat VALUES(?1, ?2, ?3) "
                         "ON CONFLICT DO UPDATE SET value = value + ?3",
                         PLAYER, action->subject, action->value));
        break;
    case ACTION_PRESENCE:
        log_action(database, PLAYER, action);
        break;
    case ACTION_VISIT: {
        int64_t visitor = database_find_gamer(database, action->name.text);
        log_action(database, visitor, action); /* in */
        log_action(database, visitor, action); /* and out */
        break;
    }
    }
}

void database_ingest(struct database *database, const struct work *work, uint32_t first,
                     uint32_t count, uint32_t per_commit)
{
    for (uint32_t done = 0; done < count;) {
        database_begin(database);
        for (uint32_t i = 0; i < per_commit && done < count; i++, done++)
            rate(database, work_score(work, first + done));
        database_commit(database);
    }
}

void database_re_rank(struct database *database, bool keeps_best)
{
    /* Beside min or max, SQLite takes the other columns from the same row. */
    static const char best[] = "INSERT INTO board SELECT subject, gamer, -max(value), position, "
                               "columns FROM event GROUP BY subject, gamer";
    static const char first[] = "INSERT INTO board SELECT subject, gamer, -value, min(position), "
                                "columns FROM event GROUP BY subject, gamer";
    execute(database, "BEGIN; DROP INDEX ranking; DELETE FROM board");
    execute(database, keeps_best ? best : first);
    execute(database, "CREATE INDEX ranking ON board(mode, score, reached); COMMIT");
}
