/* With PLAYLOG_THREADS=0, as in a browser, updates do the work of the library's threads. */
#include "io/system.h"
#include "tests/engine/game.h"
#include "tests/replay/tool.h"

static struct game game;
static uint32_t threads_at_start;

static uint32_t count_threads(void)
{
    struct listing threads;
    playlog_error error;
    assert_ok(directory_list("/proc/self/task", &threads, &error));
    uint32_t count = threads.names.count;
    listing_free(&threads);
    return count;
}

static void start(void)
{
    sandbox_enter();
    cr_assert(environment_set("PLAYLOG_THREADS", "0"));
    threads_at_start = count_threads();
    game_start(&game);
}

static void finish(void)
{
    cr_expect_eq(count_threads(), threads_at_start);
    game_close(&game);
}

TestSuite(no_threads, .init = start, .fini = sandbox_leave, .timeout = TIMEOUT_SECONDS);

Test(no_threads, one_update_writes_an_award_and_completes_it)
{
    assert_ok(playlog_begin_award(game.client, game.gamer, "first", game_done, &game, NULL));
    cr_expect_eq(game_count_events(EVENT_award), 0);
    playlog_update(game.client);
    cr_expect_eq(game_count_events(EVENT_award), 1);
    assert_text(game_heard(&game), "award Pell first;done OK changed;");
    finish();
}

Test(no_threads, one_update_hears_another_session)
{
    struct game other = {0};
    game_start(&other);
    assert_ok(playlog_award(other.client, other.gamer, "theirs"));
    playlog_update(game.client);
    assert_text(game_heard(&game), "award Pell theirs;");
    game_close(&other);
    finish();
}

Test(no_threads, updates_refold_after_a_correction)
{
    assert_ok(game_rate(&game, "Pell", "b", 5));
    assert_ok(game_rate(&game, "Pell", "b", 3));
    assert_text(game_board(&game, "b"), "1 Pell 3;");
    struct game newer = {0};
    game_write(GAME_BOARDS, "[{'key':'b','keep':'best'}]");
    game_start(&newer);
    game_close(&newer);

    for (int frame = 0; frame < 8; frame++)
        playlog_update(game.client);
    assert_ok(playlog_flush(game.client));
    cr_expect_eq(game_count_events(EVENT_change_over), 1);
    assert_text(game_board(&game, "b"), "1 Pell 5;");
    finish();
}

Test(no_threads, bundles_and_reports_are_made_with_the_games_own_data)
{
    static char input[PLAYLOG_REPLAYABLE_MAX];
    for (int frame = 0; frame < 100; frame++) {
        memset(input, frame, sizeof input);
        assert_ok(playlog_replayable(game.client, "input", input, sizeof input));
        playlog_update(game.client);
    }
    assert_ok(playlog_begin_save_bundle(game.client, "session.playlog", 0, PLAYLOG_FROM_START,
                                        game_done, &game, NULL));
    game_await(&game, "done OK");
    expect_json(tool_json("replay", "session.playlog"), "identical", "true");

    assert_ok(playlog_send_report(game.client, 0, NULL, NULL));
    playlog_update(game.client);
    cr_expect_neq(game.report[0], '\0');
    finish();
}
