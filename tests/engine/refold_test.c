/* A game goes on with its outdated state while a thread folds the log again. */
#include "engine/corrections/merge.h"
#include "io/log/files/bundle.h"
#include "tests/engine/game.h"
#include "tests/history/store.h"

#include <unistd.h>

SANDBOXED_SUITE(refold);

#define BUNDLE "session.playlog"

enum {
    TRIES_MAX = 30000,
    PAUSE_US = 1000,
};

#define update_until(condition)                  \
    for (int tries = 0; !(condition); tries++) { \
        cr_assert_lt(tries, TRIES_MAX);          \
        run_frame();                             \
    }

static playlog_error error;
static struct game game;
static uint32_t frames;
static struct buffer shown; /* It has the board as each frame has shown it. */

static atomic_bool is_held;
static atomic_bool runs_out_of_memory;
static atomic_int loads;

/* It stands in for the last part of a load, so that a test decides when and how that ends. */
static bool prepare_when_released(struct state *state)
{
    loads++;
    while (is_held && !game.client->live.refolder.is_cancelled)
        usleep(PAUSE_US);
    return !runs_out_of_memory && boards_keep_ranks(&state->boards);
}

static void run_frame(void)
{
    playlog_update(game.client);
    put_span(&shown, span_of(game_board(&game, "b")));
    frames++;
    usleep(PAUSE_US);
}

static bool is_outdated(void)
{
    return state_needs_history(&game.client->session.stored);
}

static void rate_many(struct game *rater, const char *board, int count)
{
    playlog_rating rating = {.board = board, .rating = 1};
    for (int i = 0; i < count; i++)
        assert_ok(playlog_begin_rate(rater->client, rater->gamer, &rating, NULL, NULL, NULL));
    assert_ok(playlog_flush(rater->client));
}

/* Pell has rated 5 and then 3 on a board that keeps the best, in a log long enough for snapshots.
 */
static void given_game_that_holds_refolds(void)
{
    game_write(GAME_BOARDS, "[{'key':'b','keep':'best'}]");
    game_start(&game);
    rate_many(&game, "other", 300);
    assert_ok(game_rate(&game, "Pell", "b", 5));
    assert_ok(game_rate(&game, "Pell", "b", 3));
    game_close(&game);

    game_start(&game);
    game.client->live.refolder.prepare = prepare_when_released;
    is_held = true;
}

static void change_rule_elsewhere(const char *rules)
{
    struct game other = {0};
    game_write(GAME_BOARDS, rules);
    game_open(&other);
    game_close(&other);
}

static void given_refold_under_way(void)
{
    given_game_that_holds_refolds();
    change_rule_elsewhere("[{'key':'b','keep':'sum'}]");
    update_until(loads == 1);
}

static void finish_refold(void)
{
    is_held = false;
    update_until(!is_outdated());

    struct state *stored = &game.client->session.stored;
    struct state loaded = {0};
    struct digest hashes[2];
    struct history history = {.log = game.client->reader.log};
    assert_ok(history_load(&history, stored->position, &loaded, &error));
    assert_ok(state_hash(&loaded, &hashes[0], &error));
    assert_ok(state_hash(stored, &hashes[1], &error));
    cr_assert(digest_equal(&hashes[0], &hashes[1]));
    state_free(&loaded);
}

/* Returns whether the next start would have to refold. */
static bool next_start_refolds(void)
{
    struct history history = {.uses_snapshots = true};
    struct state state = {0};
    assert_ok(log_open(GAME_STORE, LOG_EXISTING, &history.log, &error));
    assert_ok(history_load(&history, LOG_END, &state, &error));
    bool is_refolded = state.is_refolded;
    state_free(&state);
    log_close(history.log);
    return is_refolded;
}

Test(refold, updates_and_calls_go_on_by_the_old_rule_until_the_change_over)
{
    given_refold_under_way();
    playlog_rating rating = {.board = "b", .rating = 4};
    assert_ok(playlog_begin_rate(game.client, game.gamer, &rating, game_done, &game, NULL));
    game_await(&game, "done OK;");
    cr_expect_eq(game.completion.rating, 5);
    assert_ok(game_rate(&game, "Newcomer", "b", 7));
    assert_text(game_board(&game, "b"), "1 Newcomer 7;2 Pell 5;");

    finish_refold();
    assert_text(game_board(&game, "b"), "1 Pell 12;2 Newcomer 7;");
    cr_expect_eq(loads, 1);
    game_close(&game);
    cr_expect_eq(game_count_events(EVENT_change_over), 1);
}

Test(refold, it_catches_up_on_a_long_run_of_events)
{
    given_refold_under_way();
    rate_many(&game, "b", 3000);
    finish_refold();
    assert_text(game_board(&game, "b"), "1 Pell 3008;");
    game_close(&game);
}

Test(refold, a_second_change_meanwhile_is_part_of_the_one_change_over)
{
    given_refold_under_way();
    change_rule_elsewhere("[{'key':'b','keep':'latest'}]");
    assert_ok(game_rate(&game, "Pell", "b", 2));
    finish_refold();
    assert_text(game_board(&game, "b"), "1 Pell 2;");
    game_close(&game);
    cr_expect_eq(game_count_events(EVENT_change_over), 1);
}

Test(refold, blocking_calls_alone_bring_the_change_over_about)
{
    given_refold_under_way();
    is_held = false;
    for (int tries = 0; is_outdated(); tries++) {
        cr_assert_lt(tries, TRIES_MAX);
        assert_ok(game_rate(&game, "Pell", "other", 1));
    }
    assert_text(game_board(&game, "b"), "1 Pell 8;");
    game_close(&game);
}

Test(refold, a_failure_is_a_problem_and_is_tried_again_after_a_pause)
{
    given_refold_under_way();
    runs_out_of_memory = true;
    is_held = false;
    game_await(&game, "problem NO_MEMORY;");
    assert_contains(game.problem.message, "could not be folded again");

    struct backoff *retry = &game.client->live.refolder.retry;
    cr_assert_geq(retry->pause_ns, SECOND_NS);
    retry->due_ns = INT64_MAX;
    for (int i = 0; i < 20; i++)
        run_frame();
    cr_expect_eq(loads, 1);
    assert_text(game_board(&game, "b"), "1 Pell 5;");

    runs_out_of_memory = false;
    retry->due_ns = 0;
    finish_refold();
    assert_text(game_board(&game, "b"), "1 Pell 8;");
    game_close(&game);
}

Test(refold, a_close_cancels_it_and_the_next_start_has_the_new_rule)
{
    given_refold_under_way();
    rate_many(&game, "b", 1000);
    game_close(&game);
    cr_expect_eq(game_count_events(EVENT_change_over), 0);
    assert_contains(visible_state(GAME_STORE), "row b 1 Pell 1008\n");
}

Test(refold, a_cancelled_load_folds_nothing_more)
{
    play_rating(GAME_STORE, "Pell", "b", 5);
    atomic_bool is_cancelled = true;
    struct history history = {.is_cancelled = &is_cancelled};
    struct state state = {0};
    assert_ok(log_open(GAME_STORE, LOG_EXISTING, &history.log, &error));
    assert_result(history_load(&history, LOG_END, &state, &error), PLAYLOG_NOT_AVAILABLE);
    cr_expect_eq(state.position, 0);
    log_close(history.log);
}

Test(refold, a_games_own_rule_holds_once_it_is_open_and_its_close_saves_the_refold)
{
    given_game_that_holds_refolds();
    game_close(&game);
    game_write(GAME_BOARDS, "[{'key':'b','keep':'sum'}]");
    game_open(&game);
    assert_text(game_board(&game, "b"), "1 Pell 8;");
    cr_expect(next_start_refolds());
    game_close(&game);
    cr_expect(!next_start_refolds());
    cr_expect_eq(game_count_events(EVENT_change_over), 0);
}

Test(refold, the_thread_saves_its_work_as_a_snapshot)
{
    given_game_that_holds_refolds();
    struct game other = {0};
    game_write(GAME_BOARDS, "[{'key':'b','keep':'sum'}]");
    game_open(&other);
    cr_expect(next_start_refolds());
    update_until(loads == 1);
    finish_refold();
    cr_expect(!next_start_refolds());
    game_close(&other);
    game_close(&game);
}

Test(refold, a_merge_brings_awards_without_notices_and_stats_that_unlock)
{
    game_write(GAME_CATALOG, "[{'key':'dawn','score':1},"
                             " {'key':'ten','score':1,'stat':'laps','threshold':10}]");
    given_game_that_holds_refolds();
    play_award("away", "Pell", "dawn");
    play_stat("away", "Pell", "laps", 6);

    struct log *away = NULL;
    struct merge_counts counts;
    assert_ok(log_open("away", LOG_EXISTING, &away, &error));
    assert_ok(
        merge_store((struct history){.log = game.client->reader.log}, away, NULL, &counts, &error));
    log_close(away);
    update_until(loads == 1);
    assert_ok(playlog_report_stat(game.client, game.gamer, "laps", PLAYLOG_STAT_SUM, 6));
    assert_ok(playlog_flush(game.client));
    cr_expect_eq(game_stat(&game, "laps"), 6);

    finish_refold();
    cr_expect_eq(game_stat(&game, "laps"), 12);
    game_await(&game, "ten;");
    assert_text(game_heard(&game), "rule Pell ten;");
    assert_text(game_earned(&game, game.gamer), "dawn;ten;");
    game_close(&game);
}

Test(refold, a_bundle_shows_the_old_and_the_new_board_in_the_same_frames)
{
    given_refold_under_way();
    uint32_t frames_before_rating = frames;
    assert_ok(game_rate(&game, "Pell", "b", 4));
    finish_refold();
    assert_ok(playlog_save_bundle(game.client, BUNDLE, 0));
    game_close(&game);

    struct log *bundle = NULL;
    assert_ok(bundle_open(BUNDLE, &bundle, &error));
    assert_replays(bundle, NULL);
    log_close(bundle);

    struct buffer shown_live = shown;
    uint32_t frames_live = frames;
    shown = (struct buffer){0};
    frames = 0;
    playlog_options options = game_options(&game);
    options.replay_file = BUNDLE;
    game_open_with(&game, options);
    game_sign_in(&game, "Pell");
    assert_ok(playlog_flush(game.client));
    update_until(frames == frames_before_rating);
    assert_ok(game_rate(&game, "Pell", "b", 4));
    update_until(frames == frames_live);
    assert_text(game_board(&game, "b"), "1 Pell 12;");
    cr_expect(span_equal(buffer_span(&shown), buffer_span(&shown_live)));
    assert_ok(playlog_save_bundle(game.client, BUNDLE, 0));
    assert_ok(playlog_close(game.client));
    buffer_free(&shown_live);
}
