/* A long log: its size, and the time to rebuild, open and replay it. */
#include "engine/replay/replay.h"
#include "engine/session/decide.h"
#include "tests/bench/harness/scratch.h"
#include "tests/bench/sides/database.h"
#include "tests/bench/sides/stored.h"
#include "tests/bench/subjects/subjects.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    SESSIONS_PER_TRANSACTION = 1000,
    CALLS_PER_FRAME = 100,
};

/* A whole session: one commit of one rating, by a gamer whom the store knows. */
static struct commit make_session(struct score score, uint64_t position, struct encoder *events)
{
    struct event event = {.type = EVENT_imported_rating, .time = clock_now()};
    event.imported_rating = (struct imported_rating_event){
        .gamer = score.gamer + 1,
        .board = span_of(BOARD_KEY),
        .rating = score.rating,
        .written_ticks = event.time,
    };
    encoder_reset(events);
    if (!encoder_put(events, &event)) die("out of memory");
    struct commit commit = {.position = position, .count = 1, .sequence = 1, .stamp = event.time};
    commit.events = buffer_span(&events->bytes);
    random_bytes(&commit.session, sizeof commit.session);
    return commit;
}

/* Opening and closing for each would take minutes, so many go into one transaction. */
static void append_sessions(const struct work *work)
{
    struct log *log = stored_open_log();
    struct commit *commits = must_allocate(SESSIONS_PER_TRANSACTION, sizeof *commits);
    struct encoder *events = must_allocate(SESSIONS_PER_TRANSACTION, sizeof *events);
    for (uint32_t index = work_rows(work); index < work->count;) {
        struct log_head head;
        MUST(log_read_head(log, &head, &failure));
        uint32_t count = 0;
        for (; count < SESSIONS_PER_TRANSACTION && index < work->count; count++, index++)
            commits[count] =
                make_session(work_score(work, index), head.position + 1 + count, &events[count]);
        MUST(log_copy(log, commits, count, &failure));
    }
    for (uint32_t i = 0; i < SESSIONS_PER_TRANSACTION; i++)
        buffer_free(&events[i].bytes);
    free(events);
    free(commits);
    log_close(log);
}

static void build_logs(const struct work *work)
{
    if (work->shape == SHAPE_SESSIONS) {
        game_create_store(work, work_rows(work));
        append_sessions(work);
        MUST(playlog_close(
            game_open().client)); /* for the maintenance that the last would have done */
    } else {
        game_create_store(work, work->count);
    }

    struct database database = database_create();
    database_begin(&database);
    for (uint32_t i = 0; i < work->count; i++) {
        struct score score = work_score(work, i);
        database_log_score(&database, &score);
    }
    database_commit(&database);
    sqlite_close(&database);
}

/* Reads each field of each event. Unless `best` is NULL, it gets each gamer's best rating. */
static double time_scan(int64_t *best)
{
    int64_t start_ns = clock_steady_ns();
    struct database database = sqlite_open();
    sqlite3_stmt *query =
        database_query(&database, "SELECT gamer, value, time, kind, subject FROM event", NULL, 0);
    while (query_next(query)) {
        int64_t fields[5];
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            fields[i] = sqlite3_column_int64(query, (int)i);
        if (best && fields[1] > best[fields[0]]) best[fields[0]] = fields[1];
    }
    double elapsed_ns = ns_since(start_ns);
    sqlite_close(&database);
    return elapsed_ns;
}

/* SQLite has no board here, so ours is compared with a plain fold of its events. */
static void check_against_scan(struct state *state, const struct work *work)
{
    int64_t *best = must_allocate(work->gamers, sizeof *best);
    time_scan(best);
    const struct board *board = stored_board(state, 0);
    must_agree("the number of rows", board->rows.count, work->gamers);
    for (uint32_t gamer = 0; gamer < work->gamers; gamer++) {
        gamer_id id = names_find(&state->gamers, span_of(gamer_name(gamer).text));
        uint32_t row = board_find(board, id);
        if (row == NO_ITEM) die("%s has no row", gamer_name(gamer).text);
        must_agree("a rating", (answer)board_rating(board, row), (answer)best[gamer]);
    }
    free(best);
}

void measure_rebuild(struct trial *trial)
{
    scratch_enter_shared("logs", &trial->work, build_logs);
    struct state state = {0};
    while (trial_wants_sample(trial)) {
        state_free(&state);
        double ours_ns = stored_rebuild(&state);
        trial_record(trial, ours_ns, time_scan(NULL));
    }
    check_against_scan(&state, &trial->work);
    state_free(&state);
}

/* Ours is the whole file, with its gamertags and free pages; SQLite's, the event table's pages. */
void measure_event_bytes(struct trial *trial)
{
    const struct work *work = &trial->work;
    scratch_enter_shared("logs", work, build_logs);
    struct file_status log = file_status(STORE "/data.mdb");
    if (log.kind != FILE_REGULAR) die("the store has no log file");

    struct database database = sqlite_open();
    int64_t table_bytes = query_integer(
        database_query(&database, "SELECT sum(pgsize) FROM dbstat WHERE name = 'event'", NULL, 0));
    sqlite_close(&database);
    trial_record(trial, (double)log.size / work->count, (double)table_bytes / work->count);

    struct state state = {0};
    stored_rebuild(&state);
    check_against_scan(&state, work);
    state_free(&state);
}

void measure_open_long(struct trial *trial)
{
    const struct work *work = &trial->work;
    scratch_enter_shared("logs", work, build_logs);
    while (trial_wants_sample(trial)) {
        struct name pivot = gamer_name(work_pick(work, trial->samples, work->gamers));
        int64_t start_ns = clock_steady_ns();
        struct game game = game_open();
        game_page(&game, (playlog_query){.around = pivot.text});
        double ours_ns = ns_since(start_ns);
        answer opened = stored_boards(&game.client->session.stored, work);
        MUST(playlog_close(game.client));

        struct state state = {0};
        trial_record(trial, ours_ns, stored_rebuild(&state));
        must_agree("the board", opened, stored_boards(&state, work));
        state_free(&state);
    }
}

/* Four players make public calls: three ratings to each change of presence. */
static void play_long_session(const struct work *work)
{
    title_write_board("latest");
    struct game players[PLAYLOG_PLAYERS_MAX] = {game_open()};
    playlog_client *client = players[0].client;
    for (uint32_t i = 0; i < PLAYLOG_PLAYERS_MAX; i++) {
        playlog_gamer gamer = game_sign_in(&players[0], i);
        players[i] = (struct game){client, gamer};
    }
    for (uint32_t i = 0; i < work->count; i++) {
        struct action action = work_action(work, i % 4 == 0 ? ACTION_PRESENCE : ACTION_RATING, i);
        game_begin(&players[work_pick(work, i, PLAYLOG_PLAYERS_MAX)], &action);
        if (i % CALLS_PER_FRAME != 0) continue;
        playlog_update(client);
        if (session_in_flight(&client->session) > OPERATIONS_MAX / 2) MUST(playlog_flush(client));
    }
    MUST(playlog_close(client));
}

static answer hash_answer(struct state *state)
{
    struct digest hash;
    MUST(state_hash(state, &hash, &failure));
    return answer_add_bytes(0, (struct span){(const char *)hash.bytes, sizeof hash.bytes});
}

static double time_replay(struct replay_report *report)
{
    int64_t start_ns = clock_steady_ns();
    struct history history = {.log = stored_open_log()};
    struct session_summary session;
    MUST(sessions_find(history.log, NULL, &session, &failure));
    MUST(replay_session(&history, &session, LOG_END, decide, report, &failure));
    double elapsed_ns = ns_since(start_ns);
    must_agree("the events replayed", report->events, session.events);
    log_close(history.log);
    return elapsed_ns;
}

void measure_replay(struct trial *trial)
{
    play_long_session(&trial->work);
    while (trial_wants_sample(trial)) {
        struct replay_report report;
        struct state rebuilt = {0};
        double ours_ns = time_replay(&report);
        trial_record(trial, ours_ns, stored_rebuild(&rebuilt));
        must_agree("the state's hash", hash_answer(&report.state), hash_answer(&rebuilt));
        replay_report_free(&report);
        state_free(&rebuilt);
    }
}
