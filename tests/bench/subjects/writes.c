/* What it costs to record something. */
#include "tests/bench/sides/database.h"
#include "tests/bench/sides/stored.h"
#include "tests/bench/subjects/subjects.h"

#include <lmdb.h>
#include <stdlib.h>

enum {
    CALLS_PER_FRAME = 4,
    LMDB_MAP_BYTES = 1 << 30,
};

static struct game start_playing(const struct work *work)
{
    game_create_store(work, work_rows(work));
    struct game game = game_open();
    game_sign_in(&game, PLAYER);
    MUST(playlog_flush(game.client));
    return game;
}

static struct database start_database(const struct work *work)
{
    struct database database = database_create();
    database_ingest(&database, work, 0, work_rows(work), UINT32_MAX);
    return database;
}

static void finish_both(struct game *game, struct database *database, const struct work *work)
{
    must_agree("progress", game_progress(game, work), database_progress(database, work));
    must_agree("the session", game_session(game), database_session(database));
    MUST(playlog_close(game->client));
    sqlite_close(database);
}

static struct action nth_action(const struct trial *trial, uint32_t index)
{
    const struct work *work = &trial->work;
    return work_action(work, work->action, trial->samples * work->count + index);
}

/* Each time includes one reading of the clock. The writer commits meanwhile, as in a game. */
static void time_begin_calls(const struct trial *trial, struct game *game, double *times_ns)
{
    for (uint32_t i = 0; i < trial->work.count; i++) {
        struct action action = nth_action(trial, i);
        int64_t start_ns = clock_steady_ns();
        game_begin(game, &action);
        times_ns[i] = ns_since(start_ns);
        if ((i + 1) % CALLS_PER_FRAME == 0) playlog_update(game->client);
    }
    MUST(playlog_flush(game->client));
}

static void time_transactions(const struct trial *trial, struct database *database,
                              double *times_ns)
{
    for (uint32_t i = 0; i < trial->work.count; i++) {
        struct action action = nth_action(trial, i);
        int64_t start_ns = clock_steady_ns();
        database_begin(database);
        database_perform(database, &action);
        database_commit(database);
        times_ns[i] = ns_since(start_ns);
    }
}

void measure_begin(struct trial *trial)
{
    const struct work *work = &trial->work;
    struct game game = start_playing(work);
    struct database database = start_database(work);
    double *times_ns = must_allocate(work->count, sizeof *times_ns);
    while (trial_wants_sample(trial)) {
        time_begin_calls(trial, &game, times_ns);
        double ours_ns = median(times_ns, work->count);
        time_transactions(trial, &database, times_ns);
        trial_record(trial, ours_ns, median(times_ns, work->count));
    }
    free(times_ns);
    finish_both(&game, &database, work);
}

void measure_begin_tail(struct trial *trial)
{
    uint32_t count = trial->work.count;
    struct game game = start_playing(&trial->work);
    double *times_ns = must_allocate(count, sizeof *times_ns);
    while (trial_wants_sample(trial)) {
        time_begin_calls(trial, &game, times_ns);
        trial_record(trial, percentile(times_ns, count, 99), median(times_ns, count));
    }
    free(times_ns);
    MUST(playlog_close(game.client));
}

static void check_lmdb(int code)
{
    if (code != MDB_SUCCESS) die("LMDB: %s", mdb_strerror(code));
}

static MDB_env *lmdb_open(void)
{
    MDB_env *lmdb = NULL;
    check_lmdb(mdb_env_create(&lmdb));
    check_lmdb(mdb_env_set_mapsize(lmdb, LMDB_MAP_BYTES));
    check_lmdb(mdb_env_open(lmdb, "peer.mdb", MDB_NOSUBDIR, 0600));
    return lmdb;
}

/* Ratings rise, so each serves as its own key. */
static void lmdb_append(MDB_env *lmdb, struct action action)
{
    size_t number = (size_t)action.value;
    MDB_val key = {sizeof number, &number};
    MDB_val value = {sizeof action, &action};
    MDB_txn *transaction = NULL;
    MDB_dbi table = 0;
    check_lmdb(mdb_txn_begin(lmdb, NULL, 0, &transaction));
    check_lmdb(mdb_dbi_open(transaction, NULL, MDB_INTEGERKEY, &table));
    check_lmdb(mdb_put(transaction, table, &key, &value, MDB_APPEND));
    check_lmdb(mdb_txn_commit(transaction));
}

static uint64_t lmdb_commits(MDB_env *lmdb)
{
    MDB_stat table;
    check_lmdb(mdb_env_stat(lmdb, &table));
    return table.ms_entries;
}

static uint32_t commits_after(struct game *game, uint64_t position)
{
    struct scan scan = scan_after(game->client->reader.log, position);
    uint32_t count = 0;
    for (;; count++) {
        const struct commit *commit = NULL;
        MUST(scan_next(&scan, &commit, &failure));
        if (!commit) break;
    }
    scan_free(&scan);
    if (count == 0) die("playlog made no commit");
    return count;
}

/* The sides take turns, so that both meet the disk in the same mood. */
void measure_blocking_write(struct trial *trial)
{
    uint32_t count = trial->work.count;
    struct game game = start_playing(&trial->work);
    uint64_t position = game.client->session.stored.position;
    MDB_env *lmdb = lmdb_open();
    double *ours_ns = must_allocate(count, sizeof *ours_ns);
    double *peer_ns = must_allocate(count, sizeof *peer_ns);
    while (trial_wants_sample(trial)) {
        for (uint32_t i = 0; i < count; i++) {
            struct action action = nth_action(trial, i);
            playlog_rating rating = {.board = BOARD_KEY, .rating = action.value};
            int64_t start_ns = clock_steady_ns();
            MUST(playlog_rate(game.client, game.player, &rating));
            ours_ns[i] = ns_since(start_ns);

            start_ns = clock_steady_ns();
            lmdb_append(lmdb, action);
            peer_ns[i] = ns_since(start_ns);
        }
        trial_record(trial, median(ours_ns, count), median(peer_ns, count));
    }
    if (commits_after(&game, position) < lmdb_commits(lmdb))
        die("playlog made fewer commits than LMDB");
    free(ours_ns);
    free(peer_ns);
    mdb_env_close(lmdb);
    MUST(playlog_close(game.client));
}

void measure_ratings(struct trial *trial)
{
    const struct work *work = &trial->work;
    struct game game = start_playing(work);
    struct state *stored = &game.client->session.stored;
    struct database database = start_database(work);
    for (uint32_t mode = 0; mode < work->boards; mode++)
        stored_board(stored, (int32_t)mode); /* Even small boards now keep their ranks current. */

    for (uint32_t first = work_rows(work); trial_wants_sample(trial); first += work->count) {
        uint64_t position = stored->position;
        int64_t start_ns = clock_steady_ns();
        game_ingest(&game, work, first, work->count);
        double ours_ns = ns_since(start_ns);

        /* If our writer has joined commits, SQLite may make as few. */
        uint32_t per_commit = work->count / commits_after(&game, position);
        if (per_commit < RATINGS_PER_COMMIT) per_commit = RATINGS_PER_COMMIT;
        start_ns = clock_steady_ns();
        database_ingest(&database, work, first, work->count, per_commit);
        trial_record(trial, ours_ns / work->count, ns_since(start_ns) / work->count);
    }
    must_agree("the boards", stored_boards(stored, work), database_boards(&database));
    finish_both(&game, &database, work);
}

static double time_game_batch(const struct trial *trial, struct game *game, uint32_t first,
                              uint32_t count)
{
    int64_t start_ns = clock_steady_ns();
    for (uint32_t i = first; i < first + count; i++) {
        struct action action = nth_action(trial, i);
        game_begin(game, &action);
    }
    MUST(playlog_flush(game->client));
    return ns_since(start_ns);
}

static double time_database_batch(const struct trial *trial, struct database *database,
                                  uint32_t first, uint32_t count)
{
    int64_t start_ns = clock_steady_ns();
    database_begin(database);
    for (uint32_t i = first; i < first + count; i++) {
        struct action action = nth_action(trial, i);
        database_perform(database, &action);
    }
    database_commit(database);
    return ns_since(start_ns);
}

void measure_calls(struct trial *trial)
{
    const struct work *work = &trial->work;
    struct game game = start_playing(work);
    struct database database = start_database(work);
    uint32_t batch = work->batch ? work->batch : work->count;
    while (trial_wants_sample(trial)) {
        double ours_ns = 0;
        double peer_ns = 0;
        uint32_t batches = 0;
        for (uint32_t first = 0; first < work->count; first += batch, batches++) {
            ours_ns += time_game_batch(trial, &game, first, batch);
            peer_ns += time_database_batch(trial, &database, first, batch);
        }
        uint32_t shares = work->batch ? batches : work->count;
        trial_record(trial, ours_ns / shares, peer_ns / shares);
    }
    finish_both(&game, &database, work);
}
