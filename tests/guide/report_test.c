/* The Guide's offer of a bug report, offline. */
#include "tests/engine/crash.h"
#include "tests/guide/camera.h"
#include "tests/support/values.h"

#include <stdlib.h>

TestSuite(guide_report, .init = camera_enter, .fini = values_leave, .timeout = TIMEOUT_SECONDS);

static struct game game;

static void run_frames(uint32_t count, bool draws, bool passes_input)
{
    const playlog_frame *frame = NULL;
    playlog_input release;
    while (count-- > 0) {
        if (passes_input) playlog_guide_next_release(game.client, &release);
        playlog_update(game.client);
        if (draws) assert_ok(playlog_guide_draw(game.client, 320, 180, &frame));
    }
}

static void start_after_a_crash(void)
{
    crash_a_game();
    camera_open(&game, "crash", "en");
    assert_ok(playlog_subscribe(game.client, game_listen, &game));
}

/* The player has had time to read it. */
static void await_prompt(void)
{
    run_frames(3, true, true);
    cr_assert_eq(screen_of(&game)->kind, SCREEN_REPORT);
    game.client->host->prompt_arms_ns = 0;
}

static bool has_saved_a_report(void)
{
    return file_status(GAME_STORE "/reports").kind != FILE_MISSING;
}

Test(guide_report, takes_a_description_and_shows_the_files)
{
    start_after_a_crash();
    await_prompt();
    shoot("offer");
    strike(&game, "^e");
    type_text(&game, "The bat ate my lantern");
    shoot("description");
    cr_expect_not(has_saved_a_report());
    strike(&game, "e");
    game_await(&game, "report saved OK;");
    cr_expect_eq(screen_of(&game)->report.outcome.state, PLAYLOG_REPORT_SAVED);
    shoot("saved");
    strike(&game, "e");
    run_frames(3, true, true);
    cr_expect_not(playlog_guide_is_visible(game.client));

    char *summary = read_text(text(GAME_STORE "/reports/%s.json", game.report));
    expect_has(json_of(span_of(summary)), "",
               "{'session':'%s','description':'The bat ate my lantern'}", game.crashed);
    free(summary);
    game_close(&game);
    cr_expect_null(strstr(tool_output("log", "--store", GAME_STORE), "lantern"));
}

Test(guide_report, no_key_that_is_struck_again_and_again_consents)
{
    start_after_a_crash();
    await_prompt();
    strike(&game, "eeeAAA");
    run_frames(3, true, true);
    cr_expect_not(playlog_guide_is_visible(game.client));
    game_close(&game);
    cr_expect_eq(game_count_events(EVENT_bug_report), 0);
}

Test(guide_report, backing_out_of_the_description_makes_no_report)
{
    start_after_a_crash();
    await_prompt();
    strike(&game, "^eqq");
    run_frames(3, true, true);
    cr_expect_not(playlog_guide_is_visible(game.client));
    game_close(&game);
    cr_expect_not(has_saved_a_report());
}

Test(guide_report, waits_for_a_game_that_both_draws_it_and_passes_it_input)
{
    start_after_a_crash();
    run_frames(50, true, false);
    cr_expect_not(playlog_guide_is_visible(game.client));
    run_frames(1, false, false);
    run_frames(50, false, true);
    cr_expect_not(playlog_guide_is_visible(game.client));
    await_prompt();
    game_close(&game);
}

Test(guide_report, steps_aside_while_the_game_does_not_draw_it)
{
    start_after_a_crash();
    await_prompt();
    run_frames(50, false, true);
    cr_expect_not(playlog_guide_is_visible(game.client));
    await_prompt();
    run_frames(50, true, true);
    cr_expect(playlog_guide_is_visible(game.client));
    game_close(&game);
}

Test(guide_report, a_game_can_turn_the_prompt_off_and_offer_a_report_itself)
{
    start_after_a_crash();
    assert_ok(
        playlog_guide_set_switches(game.client, PLAYLOG_NO_REPORT_PROMPT | PLAYLOG_REDUCED_MOTION));
    run_frames(5, true, true);
    cr_expect_not(playlog_guide_is_visible(game.client));

    assert_result(playlog_show_report(game.client, 4, NULL), PLAYLOG_OUT_OF_RANGE);
    assert_ok(playlog_show_report(game.client, 0, NULL));
    assert_result(playlog_show_report(game.client, 0, NULL), PLAYLOG_GUIDE_VISIBLE);
    shoot("offer-running");
    strike(&game, "^ee");
    game_await(&game, "report saved OK;");
    char *summary = read_text(text(GAME_STORE "/reports/%s.json", game.report));
    expect_has(json_of(span_of(summary)), "", "{'session':'%s','ending':'running'}",
               playlog_get_info(game.client)->session);
    free(summary);
    game_close(&game);
}

Test(guide_report, comes_back_with_the_files_if_it_was_closed_before_they_were_ready)
{
    start_after_a_crash();
    await_prompt();
    strike(&game, "^e");
    host_press_key(game.client, PLAYLOG_KEY_ENTER);
    host_press_key(game.client, PLAYLOG_KEY_ESCAPE);
    game_await(&game, "report saved OK;");
    cr_expect_not(playlog_guide_is_visible(game.client));
    await_prompt();
    cr_expect_eq(screen_of(&game)->report.outcome.state, PLAYLOG_REPORT_SAVED);
    game_close(&game);
}

Test(guide_report, replays_in_the_game)
{
    start_after_a_crash();
    await_prompt();
    strike(&game, "^e");
    type_text(&game, "Bats");
    strike(&game, "e");
    game_await(&game, "report saved OK;");
    strike(&game, "e");
    uint64_t updates = game.client->session.update;
    assert_ok(playlog_save_bundle(game.client, "prompt.playlog", 0));
    game_close(&game);

    playlog_options options = game_options(&game);
    options.replay_file = "prompt.playlog";
    game_heard(&game);
    game_open_with(&game, options);
    run_frames((uint32_t)updates, false, false);
    assert_text(game_heard(&game), "report saved OK;");
    assert_ok(playlog_save_bundle(game.client, "unwritten.playlog", 0));
    assert_ok(playlog_close(game.client));
}
