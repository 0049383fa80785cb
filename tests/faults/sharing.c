/* Processes write to one store at once, die in it, or stall in it. */
#include "engine/recovery/backup.h"
#include "engine/recovery/compact.h"
#include "io/log/read.h"
#include "io/log/transaction.h"
#include "tests/faults/support/child.h"
#include "tests/faults/support/game.h"
#include "tests/faults/support/system_calls.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#define USAGE "sharing writers|tidied|symlink|inspectors|killed|suspended ROUNDS"
#define STORE "store"

enum {
    WRITERS = 8,
    SESSION_POINTS = 5,
    TIDYINGS_PER_GAME = 5,
};

static uint32_t rounds;

static void require_sum(const char *store, const char *gamertag, int64_t expected)
{
    struct inspection inspection;
    inspection_start(&inspection, store, NULL);
    int64_t sum = stored_sum(&inspection, gamertag);
    require(sum == expected, "%s has %" PRId64 " points, not %" PRId64, gamertag, sum, expected);
    inspection_end(&inspection);
}

static void score(playlog_client *client, const char *gamertag, uint32_t points)
{
    playlog_gamer gamer = game_sign_in(client, gamertag);
    for (uint32_t i = 0; i < points; i++)
        require_call(client, playlog_rate(client, gamer, &one_point));
}

/* Each session is large enough to be packed at its close. */
static void play_sessions(uint32_t number)
{
    struct name own = numbered("Writer", number);
    for (uint32_t round = 0; round < rounds; round++) {
        playlog_client *client = game_open(STORE);
        score(client, "Shared", SESSION_POINTS);
        require_call(client, game_rate_bulky(client, game_sign_in(client, "Shared"), BATCH_BYTES));
        score(client, own.text, SESSION_POINTS);
        game_close(client);
    }
}

static void require_writers_points(const char *store)
{
    struct inspection inspection;
    inspection_start(&inspection, store, NULL);
    int64_t each = (int64_t)rounds * SESSION_POINTS;
    require(stored_sum(&inspection, "Shared") == WRITERS * each, "the shared sum is wrong");
    for (uint32_t i = 0; i < WRITERS; i++)
        require(stored_sum(&inspection, numbered("Writer", i).text) == each, "a sum is wrong");
    require(inspection.head.gamers == WRITERS + 1, "a name has two ids");
    require(inspection.head.packed_through > 0, "nothing was packed");
    inspection_end(&inspection);
}

/* They race to create the store too. */
static void write_at_once(void)
{
    pid_t writers[WRITERS];
    for (uint32_t i = 0; i < WRITERS; i++)
        writers[i] = child_prepare(play_sessions, i);
    for (uint32_t i = 0; i < WRITERS; i++)
        child_resume(writers[i]);
    for (uint32_t i = 0; i < WRITERS; i++)
        child_await_success(writers[i]);

    require_writers_points(STORE);
    require(log_file_size(STORE) > FIRST_MAP_BYTES, "the map did not grow; give more rounds");
    printf("%d processes kept all of %" PRIu32 " ratings, in %" PRIu64 " MiB\n", WRITERS,
           WRITERS * rounds * (2 * SESSION_POINTS + 1), log_file_size(STORE) >> 20);
}

static void score_steadily(uint32_t number)
{
    (void)number;
    playlog_client *client = game_open(STORE);
    playlog_gamer gamer = game_sign_in(client, "Pell");
    int64_t points = 0;
    while (file_status("stop").kind == FILE_MISSING) {
        require_call(client, playlog_rate(client, gamer, &one_point));
        points++;
    }
    game_close(client);
    require_sum(STORE, "Pell", points);
}

static int64_t points_in(const char *store, const struct digest *former_head)
{
    struct inspection inspection;
    inspection_start(&inspection, store, former_head);
    int64_t points = stored_sum(&inspection, "Pell");
    inspection_end(&inspection);
    return points;
}

/* A backup holds all that was stored before it began, and is a prefix of the store's history. */
static int64_t tidy_beside_game(void)
{
    playlog_error error;
    struct log *log = NULL;
    pid_t game = child_prepare(score_steadily, 0);
    require_ok(log_open(STORE, LOG_CREATE, &log, &error));
    child_resume(game);
    int64_t points = 0;
    for (uint32_t i = 0; i < TIDYINGS_PER_GAME; i++) {
        int64_t earlier = points;
        while ((points = points_in(STORE, NULL)) == earlier)
            pause_ms(1);

        struct compaction compaction;
        struct verification copied;
        require_ok(compact_store(log, (struct erasures){0}, &compaction, &error));
        require_ok(backup_store(log, "backup", &copied, &error));
        int64_t backed_up = points_in("backup", NULL);
        require(backed_up >= points, "the backup lacks ratings");
        require(points_in(STORE, &copied.head) >= backed_up, "the store has lost ratings");
        directory_remove_tree("backup");
    }
    put_file("stop", span_of(""));
    child_await_success(game);
    log_close(log);
    return points_in(STORE, NULL);
}

/* Each game has a new store, as one that never pauses would soon outgrow the checks. */
static void tidy_beside_games(void)
{
    int64_t points = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        trying("to tidy beside game %" PRIu32, round);
        points += tidy_beside_game();
        file_remove("stop");
        directory_remove_tree(STORE);
    }
    printf("%" PRIu32 " backups and compactions beside a game kept all of %" PRId64 " ratings\n",
           rounds * TIDYINGS_PER_GAME, points);
}

static void score_elsewhere(uint32_t points)
{
    playlog_client *client = game_open(STORE);
    score(client, "Pell", points);
    game_close(client);
}

/* Had closing one handle dropped the process's locks, the child would reset the lock file. */
static void open_twice(void)
{
    pid_t other = child_prepare(score_elsewhere, rounds);
    playlog_client *direct = game_open(STORE);
    require(symlink(STORE, "link") == 0, "cannot make a link");
    playlog_client *linked = game_open("link");
    playlog_client *again = game_open("./" STORE "/");
    for (uint32_t round = 0; round < rounds; round++) {
        score(direct, "Pell", 1);
        score(linked, "Pell", 1);
        score(again, "Pell", 1);
    }
    game_close(direct);
    game_close(again);
    require(child_sees_lock(STORE "/lock.mdb"), "the lock file is no longer held");
    child_resume(other);
    score(linked, "Pell", rounds);
    child_await_success(other);
    game_close(linked);
    require_sum(STORE, "Pell", 5 * (int64_t)rounds);
    printf("three handles and a second process kept all of %" PRIu32 " ratings\n", 5 * rounds);
}

static playlog_result stall_in_transaction(struct transaction *transaction, void *context)
{
    (void)transaction;
    (void)context;
    child_suspend_self();
    return PLAYLOG_OK;
}

static void inspect(uint32_t number)
{
    (void)number;
    playlog_error error;
    struct log *log = NULL;
    require_ok(log_open(STORE, LOG_EXISTING, &log, &error));
    require_ok(log_inspect(log, stall_in_transaction, NULL, &error));
}

static void kill_inspectors(void)
{
    enum {
        COMMITS = 100,
        /* A reader that stays costs each commit several pages. */
        GROWTH_BYTES_MAX = COMMITS * 2048
    };
    uint64_t worst_growth = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        trying("inspector %" PRIu32, round);
        pid_t inspector = child_prepare(inspect, round);
        playlog_client *client = game_open(STORE);
        score(client, "Pell", 1);
        child_resume(inspector);
        require(child_await_suspension(inspector), "the inspector did not read");
        child_kill(inspector);

        uint64_t size = log_file_size(STORE);
        score(client, "Pell", COMMITS);
        uint64_t growth = log_file_size(STORE) - size;
        require(growth <= GROWTH_BYTES_MAX, "the file grew by %" PRIu64 " bytes", growth);
        if (growth > worst_growth) worst_growth = growth;
        game_close(client);
    }
    require_sum(STORE, "Pell", (int64_t)rounds * (COMMITS + 1));
    printf("after each of %" PRIu32 " killed readers, %d commits added at most %" PRIu64 " KiB\n",
           rounds, COMMITS, worst_growth >> 10);
}

static atomic_uint moments_left;

static void pass_moment(const struct system_call *call, bool succeeded)
{
    (void)succeeded;
    bool is_in_commit = call->kind == SYSTEM_WRITE || call->kind == SYSTEM_FLUSH;
    if (is_in_commit && atomic_fetch_sub(&moments_left, 1) == 1) child_suspend_self();
}

/* Suspends itself, with the write lock held, after this many writes and flushes of one commit. */
static void stall_in_commit(playlog_client *client, uint32_t moment)
{
    static const struct watcher watcher = {.after = pass_moment};
    atomic_store(&moments_left, moment);
    watch_system_calls(&watcher);
    score(client, "Victim", 1);
    watch_system_calls(NULL);
}

static void award_then_stall(uint32_t moment)
{
    playlog_client *client = game_open(STORE);
    require_call(client, playlog_award(client, game_sign_in(client, "Victim"), "before"));
    stall_in_commit(client, moment);
    game_close(client);
}

/* Kills a writer at this moment of its commit. Returns false if the commit has fewer moments. */
static bool kill_writer_at(uint32_t moment, bool is_beside_game)
{
    pid_t victim = child_prepare(award_then_stall, moment);
    playlog_client *client = is_beside_game ? game_open(STORE) : NULL;
    child_resume(victim);
    bool has_stalled = child_await_suspension(victim);
    if (has_stalled) child_kill(victim);

    struct inspection inspection;
    inspection_start(&inspection, STORE, NULL);
    require_award(&inspection, "Victim", "before");
    inspection_end(&inspection);
    if (!client) client = game_open(STORE);
    score(client, "Pell", 3);
    game_close(client);
    require_sum(STORE, "Pell", 3);
    directory_remove_tree(STORE);
    return has_stalled;
}

static void kill_writers(void)
{
    uint32_t kills = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        for (uint32_t moment = 1;; moment++, kills++) {
            trying("a kill at moment %" PRIu32 " of round %" PRIu32, moment, round);
            if (!kill_writer_at(moment, round % 2 == 0)) break;
        }
    }
    require(kills >= 3 * rounds, "a commit has pages, a flush and a meta page");
    printf("%" PRIu32 " writers were killed with the lock held, and the next went on\n", kills);
}

/* It writes more than a game that is not updating will read ahead, and outgrows that game's map. */
static void flood_then_stall(uint32_t moment)
{
    playlog_client *client = game_open(STORE);
    while (log_file_size(STORE) < 2 * FIRST_MAP_BYTES)
        require_call(client, game_rate_bulky(client, game_sign_in(client, "Victim"), BATCH_BYTES));
    require_call(client, playlog_award(client, game_sign_in(client, "Victim"), "before"));
    stall_in_commit(client, moment);
    game_close(client);
}

static void play_beside_suspended_writer(uint32_t moment)
{
    pid_t stalled = child_prepare(flood_then_stall, moment);
    playlog_client *client = game_open(STORE);
    struct notice_counts notices = {0};
    require_call(client, playlog_subscribe(client, count_notices, &notices));
    child_resume(stalled);
    require(child_await_suspension(stalled), "the writer did not stall");

    playlog_gamer gamer = game_sign_in(client, "Pell");
    playlog_operation flush = 0;
    require_call(client, playlog_begin_flush(client, NULL, NULL, &flush));
    int64_t frames = 0;
    for (; notices.awards == 0 || frames < 50; frames++) {
        require_call(client, playlog_begin_rate(client, gamer, &one_point, NULL, NULL, NULL));
        playlog_update(client);
        pause_ms(1);
    }
    require(!playlog_is_complete(client, flush), "a flush completed without the write lock");

    child_resume(stalled);
    require_call(client, playlog_wait(client, flush, NULL));
    child_await_success(stalled);
    game_close(client);
    require(notices.problems == 0, "the game was told of a problem");
    require_sum(STORE, "Pell", frames);
    require_sum(STORE, "Victim", 1);
    directory_remove_tree(STORE);
}

static void suspend_writers(void)
{
    for (uint32_t round = 0; round < rounds; round++) {
        trying("to play beside suspended writer %" PRIu32, round);
        play_beside_suspended_writer(1 + round % 3);
    }
    printf("a game played on, and caught up, beside %" PRIu32 " suspended writers\n", rounds);
}

int main(int count, char **arguments)
{
    static const char *const names[] = {"writers", "tidied",    "symlink", "inspectors",
                                        "killed",  "suspended", NULL};
    static void (*const runs[])(void) = {write_at_once,   tidy_beside_games, open_twice,
                                         kill_inspectors, kill_writers,      suspend_writers};
    if (count != 3) program_usage(USAGE);
    uint32_t run = word_argument(arguments[1], names, USAGE);
    rounds = count_argument(arguments[2], USAGE);

    feign_flushes();
    program_start();
    declare_sum_board();
    runs[run]();
    return program_finish();
}
