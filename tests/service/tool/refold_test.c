/* A server with a long log serves on while a thread folds that again. */
#include "engine/replay/excerpt.h"
#include "service/executor/executor.h"
#include "tests/service/tool/operator.h"

#include <signal.h>
#include <sys/resource.h>

OPERATED_SUITE(served_refold);

enum {
    LONG_LOG_EVENTS = 20000,
    TRIES_MAX = 20000,
};

#define repeat_until(condition, action)          \
    for (int tries = 0; !(condition); tries++) { \
        cr_assert_lt(tries, TRIES_MAX);          \
        action;                                  \
        thread_pause(MILLISECOND_NS);            \
    }

static playlog_error error;
static struct player ann;
static struct executor executor;

static atomic_bool is_held;
static atomic_bool runs_out_of_memory;
static atomic_int loads;
static state_preparer *real_prepare;
static int problems;

/* It precedes the last part of a load, so that a test decides when and how that ends. */
static bool prepare_when_released(struct state *state)
{
    loads++;
    while (is_held && !executor.refolder.is_cancelled)
        thread_pause(MILLISECOND_NS);
    return !runs_out_of_memory && real_prepare(state);
}

static void count_problem(void *context, const playlog_error *problem)
{
    (void)context;
    cr_expect_eq(problem->result, PLAYLOG_NO_MEMORY);
    problems++;
}

static void given_long_log_with_100_and_900(void)
{
    ann = new_player("Ann");
    send_rating_ok(&ann, "best", 0, 100);
    send_rating_ok(&ann, "best", 0, 900);
    struct log *log = NULL;
    server_stop();
    assert_ok(log_open(DATABASE, LOG_EXISTING, &log, &error));
    assert_ok(fill_log(log, LONG_LOG_EVENTS, false, &error));
    log_close(log);
    server_restart();
}

static void read_anns_rating(struct executor *reader, void *rating)
{
    struct boards *boards = &service_title(reader->state.service, 1)->boards;
    const struct board *board = boards_find(boards, span_of("best"), 0, 0);
    uint32_t row = board_find(board, names_find(&reader->state.gamers, span_of("Ann")));
    *(int64_t *)rating = row == NO_ITEM ? 0 : board_rating(board, row);
}

static int64_t transact(void)
{
    int64_t rating = 0;
    assert_ok(executor_transact(&executor, read_anns_rating, &rating, &error));
    return rating;
}

static void open_executor(void)
{
    struct log *log = NULL;
    assert_ok(log_open(DATABASE, LOG_EXISTING, &log, &error));
    assert_ok(executor_open(&executor, log, DEFAULT_RULE_LIMITS, &error));
}

/* The test's executor is set up as playlogd's is, and only reads. */
static void given_refold_under_way(void)
{
    given_long_log_with_100_and_900();
    open_executor();
    executor.refold_reporter.report = count_problem;
    real_prepare = executor.refolder.prepare;
    executor.refolder.prepare = prepare_when_released;
    is_held = true;
    admin("bounds", GAME, "best", "none", "500");
    repeat_until(loads == 1, transact());
}

static void finish_refold(void)
{
    is_held = false;
    repeat_until(!state_needs_history(&executor.state), transact());

    struct state loaded = {0};
    struct digest hashes[2];
    struct history history = {.log = executor.log};
    assert_ok(history_load(&history, executor.state.position, &loaded, &error));
    assert_ok(state_hash(&loaded, &hashes[0], &error));
    assert_ok(state_hash(&executor.state, &hashes[1], &error));
    cr_assert(digest_equal(&hashes[0], &hashes[1]));
    state_free(&loaded);
}

Test(served_refold, playlogd_takes_ratings_meanwhile_and_then_shows_the_correction)
{
    given_long_log_with_100_and_900();
    struct player bo = new_player("Bo");
    admin("bounds", GAME, "best", "none", "500");
    repeat_until(strcmp(ratings_on(&ann, "best", 0), "100 7") == 0,
                 send_rating_ok(&bo, "best", 0, 7));
    admin("bounds", GAME, "best", "none", "1000");
    repeat_until(strcmp(ratings_on(&ann, "best", 0), "900 8") == 0,
                 send_rating_ok(&bo, "best", 0, 8));
    expect_text(server_errors(), "");
}

static const char *anns_commit(const char *game, int rating)
{
    return text("{'gameplay':'%s','entries':[{'userId':'%s','key':'best','mode':0,'rating':%d,"
                "'columns':{}}]}",
                game, ann.id, rating);
}

Test(served_refold, after_a_failed_write_playlogd_shows_none_of_it_and_writes_again)
{
    given_long_log_with_100_and_900();
    struct player bo = new_player("Bo");
    const char *game = string_at(
        ok(&ann, "leaderboards.game.begin", "{'kind':'local','participants':['%s']}", ann.token),
        "gameplay");
    server_limit(RLIMIT_FSIZE, 4096);
    refused("INTERNAL_ERROR", &ann, "leaderboards.game.commit", "%s", anns_commit(game, 950));
    expect_text(ratings_on(&bo, "best", 0), "900");
    server_limit(RLIMIT_FSIZE, RLIM_INFINITY);
    repeat_until(strcmp(call(&bo, "parties.leave", "{}").code, "OK") == 0, (void)0);
    ok(&ann, "leaderboards.game.commit", "%s", anns_commit(game, 920));
    expect_text(ratings_on(&bo, "best", 0), "920");
}

static void end_anns_sign_ins(struct executor *writer, void *context)
{
    (void)context;
    gamer_id gamer = names_find(&writer->state.gamers, span_of("Ann"));
    arguments_add(executor_begin_command(writer, "admin.revoke-user", 0), ARG_username,
                  (struct argument_event){.number = gamer});
    cr_assert_eq(executor_run_request(writer), CODE_OK);
    cr_assert_eq(ALL_ROWS(executor_tables(writer), family).count, 0);
}

Test(served_refold, after_a_failed_write_reads_go_on_while_the_state_is_loaded)
{
    given_long_log_with_100_and_900();
    open_executor();
    executor.refold_reporter.report = count_problem;
    real_prepare = executor.refolder.prepare;
    executor.refolder.prepare = prepare_when_released;
    is_held = true;

    struct rlimit limit;
    cr_assert(signal(SIGXFSZ, SIG_IGN) != SIG_ERR && getrlimit(RLIMIT_FSIZE, &limit) == 0);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, limit.rlim_max}), 0);
    playlog_result result = executor_transact(&executor, end_anns_sign_ins, NULL, &error);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);
    cr_assert_neq(result, PLAYLOG_OK);

    repeat_until(loads == 1, cr_assert_eq(transact(), 900));
    cr_expect_eq(ALL_ROWS(executor_tables(&executor), family).count, 1);
    cr_expect_eq(ALL_ROWS(executor_tables(&executor), family_end).count, 0);
    finish_refold();
    cr_expect_not(executor.is_provisional);
    executor_close(&executor);
}

Test(served_refold, transactions_go_on_with_the_outdated_state_and_none_is_missed)
{
    given_refold_under_way();
    send_rating_ok(&ann, "best", 0, 200);
    cr_expect_eq(transact(), 900);
    finish_refold();
    cr_expect_eq(transact(), 200);
    cr_expect_eq(loads, 1);
    cr_expect(service_title(executor.state.service, 1)->boards.keeps_ranks);
    executor_close(&executor);
}

Test(served_refold, a_second_correction_meanwhile_gets_a_refold_of_its_own)
{
    given_refold_under_way();
    send_rating_ok(&ann, "best", 0, 200);
    admin("bounds", GAME, "best", "none", "150");
    finish_refold();
    cr_expect_eq(transact(), 100);
    cr_expect_eq(loads, 2);
    executor_close(&executor);
}

Test(served_refold, a_failure_is_reported_and_tried_again)
{
    given_refold_under_way();
    runs_out_of_memory = true;
    is_held = false;
    repeat_until(problems == 1, cr_assert_eq(transact(), 900));
    runs_out_of_memory = false;
    finish_refold();
    cr_expect_eq(transact(), 100);
    executor_close(&executor);
}

Test(served_refold, a_close_cancels_it)
{
    given_refold_under_way();
    executor_close(&executor);
    server_restart();
    expect_text(ratings_on(&ann, "best", 0), "100");
}

Test(served_refold, an_operators_executor_sees_a_correction_in_its_next_transaction)
{
    given_long_log_with_100_and_900();
    open_executor();
    admin("bounds", GAME, "best", "none", "500");
    cr_expect_eq(transact(), 100);
    executor_close(&executor);
}
