/* SQLite's reads. */
#include "tests/bench/sides/database.h"

static struct span column_bytes(sqlite3_stmt *query, int column)
{
    const char *data = sqlite3_column_blob(query, column);
    return (struct span){data, (size_t)sqlite3_column_bytes(query, column)};
}

static uint64_t column_unsigned(sqlite3_stmt *query, int column)
{
    return (uint64_t)sqlite3_column_int64(query, column);
}

/* For a query that gives one row of two integers. */
static answer pair_answer(sqlite3_stmt *query)
{
    answer pair = 0;
    while (query_next(query))
        pair = answer_add(answer_add(0, column_unsigned(query, 0)), column_unsigned(query, 1));
    return pair;
}

answer database_achievements(struct database *database)
{
    sqlite3_stmt *query = QUERY(database,
                                "SELECT key, name, description, score, time FROM achievement "
                                "LEFT JOIN award ON gamer = ? AND achievement = id ORDER BY id",
                                PLAYER);
    answer all = 0;
    while (query_next(query)) {
        all = answer_add_bytes(all, column_bytes(query, 0));
        all = answer_add(all, column_bytes(query, 1).size + column_bytes(query, 2).size);
        all = answer_add(answer_add(all, column_unsigned(query, 3)), column_unsigned(query, 4) > 0);
    }
    return all;
}

answer database_profile(struct database *database)
{
    return pair_answer(QUERY(database,
                             "SELECT count(*), sum(score) FROM award "
                             "LEFT JOIN achievement ON id = achievement WHERE gamer = ?",
                             PLAYER));
}

answer database_stat(struct database *database, uint32_t subject)
{
    return (answer)query_integer(
        QUERY(database, "SELECT value FROM stat WHERE gamer = ? AND id = ?", PLAYER, subject));
}

answer database_progress(struct database *database, const struct work *work)
{
    database_begin(database); /* The read lock is then taken once. */
    struct bookmark top = database_seek(database, 0);
    answer all = answer_add(database_profile(database), database_page(database, &top));
    for (uint32_t subject = 0; subject < work->subjects; subject++)
        all = answer_add(all, database_stat(database, subject));
    database_commit(database);
    return all;
}

answer database_session(struct database *database)
{
    return pair_answer(
        QUERY(database,
              "SELECT (SELECT value FROM event WHERE kind = ? ORDER BY position DESC LIMIT 1), "
              "(SELECT count(*) / 2 FROM event WHERE kind = ?)",
              ACTION_PRESENCE, ACTION_VISIT));
}

/* For a query whose first columns are a gamertag and a score. */
static answer ranked_answer(sqlite3_stmt *query, int64_t rank)
{
    return entry_answer((uint64_t)rank, column_bytes(query, 0), -sqlite3_column_int64(query, 1));
}

answer database_boards(struct database *database)
{
    sqlite3_stmt *query = database_query(
        database,
        "SELECT gamertag, score, row_number() OVER (PARTITION BY mode ORDER BY score, reached), "
        "mode, columns FROM board JOIN gamer ON id = gamer",
        NULL, 0);
    answer sum = 0;
    while (query_next(query)) {
        answer entry = ranked_answer(query, sqlite3_column_int64(query, 2));
        sum += answer_add_bytes(entry + column_unsigned(query, 3), column_bytes(query, 4));
    }
    return sum;
}

int64_t database_find_gamer(struct database *database, const char *gamertag)
{
    sqlite3_stmt *query =
        database_query(database, "SELECT id FROM gamer WHERE gamertag = ?", NULL, 0);
    sqlite3_bind_text(query, 1, gamertag, -1, SQLITE_STATIC);
    return query_integer(query);
}

/* For a query that gives a score and when it was reached. */
static struct bookmark bookmark_at(sqlite3_stmt *query, int64_t place)
{
    if (!query_next(query)) die("SQLite's board lacks a row");
    struct bookmark bookmark = {sqlite3_column_int64(query, 0), sqlite3_column_int64(query, 1),
                                place};
    sqlite3_reset(query);
    return bookmark;
}

struct bookmark database_seek(struct database *database, uint32_t place)
{
    if (place == 0) return (struct bookmark){.score = INT64_MIN};
    return bookmark_at(QUERY(database,
                             "SELECT score, reached FROM board WHERE mode = 0 "
                             "ORDER BY score, reached LIMIT 1 OFFSET ?",
                             place),
                       place);
}

answer database_page(struct database *database, struct bookmark *bookmark)
{
    sqlite3_stmt *query =
        QUERY(database,
              "SELECT gamertag, score, reached FROM board JOIN gamer ON id = gamer "
              "WHERE mode = 0 AND (score, reached) >= (?, ?) ORDER BY score, reached LIMIT ?",
              bookmark->score, bookmark->reached, PAGE_SIZE);
    answer sum = 0;
    while (query_next(query)) {
        sum += ranked_answer(query, ++bookmark->place);
        bookmark->score = sqlite3_column_int64(query, 1);
        bookmark->reached = sqlite3_column_int64(query, 2) + 1;
    }
    return sum;
}

/* SQLite's trees hold no counts, so a rank means walking the index up to the row. */
static struct bookmark locate(struct database *database, const char *gamertag)
{
    struct bookmark row =
        bookmark_at(QUERY(database, "SELECT score, reached FROM board WHERE mode = 0 AND gamer = ?",
                          database_find_gamer(database, gamertag)),
                    0);
    row.place = query_integer(
        QUERY(database,
              "SELECT (SELECT count(*) FROM board WHERE mode = 0 AND score < ?1) + "
              "(SELECT count(*) FROM board WHERE mode = 0 AND score = ?1 AND reached < ?2)",
              row.score, row.reached));
    return row;
}

answer database_page_around(struct database *database, const char *gamertag)
{
    struct bookmark pivot = locate(database, gamertag);
    int64_t above = pivot.place < PAGE_SIZE / 2 ? pivot.place : PAGE_SIZE / 2;
    struct bookmark start = bookmark_at(
        QUERY(database,
              "SELECT score, reached FROM board WHERE mode = 0 AND (score, reached) <= (?, ?) "
              "ORDER BY score DESC, reached DESC LIMIT 1 OFFSET ?",
              pivot.score, pivot.reached, above),
        pivot.place - above);
    return database_page(database, &start);
}

answer database_entry(struct database *database, const char *gamertag)
{
    struct bookmark row = locate(database, gamertag);
    return entry_answer((uint64_t)row.place + 1, span_of(gamertag), -row.score);
}

answer database_signed_in(struct database *database)
{
    /* The plus keeps the planner from walking the whole ranking to save a sort. */
    sqlite3_stmt *query = QUERY(database,
                                "SELECT gamertag, score FROM board JOIN gamer ON id = gamer WHERE "
                                "mode = 0 AND gamer IN (?, ?, ?, ?) ORDER BY +score, reached",
                                0, 1, 2, 3);
    answer sum = 0;
    for (int64_t rank = 1; query_next(query); rank++)
        sum += ranked_answer(query, rank);
    return sum;
}
