/* The next start hears of a crash, and can bundle it or make a report of it. */
#include "tests/engine/crash.h"
#include "tests/replay/tool.h"
#include "tests/support/values.h"

#include <stdlib.h>

VALUES_SUITE(crashes);

static struct game game;

static void open_and_update(struct game *opened)
{
    *opened = (struct game){0};
    game_open(opened);
    playlog_update(opened->client);
}

static const struct json *saved_summary(void)
{
    char *summary = read_text(text(GAME_STORE "/reports/%s.json", game.report));
    const struct json *parsed_summary = json_of(span_of(summary));
    free(summary);
    return parsed_summary;
}

Test(crashes, only_the_next_start_is_told)
{
    crash_a_game();
    tool_output("award", "Ivo", "second", "--store", GAME_STORE);
    open_and_update(&game);
    const struct json *first = json_at(tool_json("sessions", "--store", GAME_STORE), "0");
    expect_has(first, "", "{'id':'%s','status':'crashed'}", game.crashed);
    game_close(&game);

    open_and_update(&game);
    expect_text(game.crashed, "");
    game_close(&game);
    cr_expect_eq(game_count_events(EVENT_earlier_crash), 1);
}

Test(crashes, each_of_several_is_told_and_the_latest_last)
{
    crash_a_game();
    crash_a_game();
    open_and_update(&game);
    expect_text(game.crashed, string_at(tool_json("sessions", "--store", GAME_STORE), "1.id"));
    game_close(&game);
    cr_expect_eq(game_count_events(EVENT_earlier_crash), 2);
}

Test(crashes, a_session_that_runs_or_has_closed_is_none)
{
    static struct game other;
    open_and_update(&other);
    game_close(&other);
    open_and_update(&other);
    open_and_update(&game);
    game_close(&game);
    game_close(&other);
    cr_expect_eq(game_count_events(EVENT_earlier_crash), 0);
}

Test(crashes, the_notices_replay_in_the_game)
{
    crash_a_game();
    open_and_update(&game);
    assert_ok(playlog_send_report(game.client, 0, game.crashed, NULL));
    game_await(&game, "report saved OK;");
    assert_ok(playlog_save_session(game.client, NULL, "told.playlog"));
    game_close(&game);

    static struct game again;
    playlog_options options = game_options(&again);
    options.replay_file = "told.playlog";
    game_open_with(&again, options);
    playlog_update(again.client);
    expect_text(again.crashed, game.crashed);
    assert_ok(playlog_send_report(again.client, 0, again.crashed, NULL));
    game_await(&again, "report saved OK;");
    expect_text(again.report, game.report);
    assert_ok(playlog_save_session(again.client, NULL, "unwritten.playlog"));
    assert_ok(playlog_close(again.client));
}

Test(crashes, one_call_bundles_an_earlier_session)
{
    crash_a_game();
    open_and_update(&game);
    assert_ok(playlog_save_session(game.client, game.crashed, "crash.playlog"));
    expect_json(tool_json("replay", "crash.playlog"), "identical", "true");
    expect_text(string_at(tool_json("sessions", "--store", "crash.playlog"), "0.id"), game.crashed);

    assert_result(playlog_save_session(game.client, repeated("0", "", 32), "none.playlog"),
                  PLAYLOG_NOT_FOUND);
    assert_result(playlog_save_session(game.client, "../x", "none.playlog"),
                  PLAYLOG_INVALID_ARGUMENT);
    cr_expect_eq(file_status("none.playlog").kind, FILE_MISSING);
    game_close(&game);
}

Test(crashes, offline_a_report_is_saved_with_how_its_session_ended)
{
    crash_a_game();
    open_and_update(&game);
    assert_ok(playlog_send_report(game.client, 0, game.crashed, "It \"froze\"\nat the gate"));
    assert_result(playlog_send_report(game.client, 0, NULL, NULL), PLAYLOG_INVALID_OPERATION);
    game_await(&game, "report saved OK;");
    expect_has(saved_summary(), "",
               "{'session':'%s','gameVersion':'1.4','ending':'crashed','lastMark':'the caves',"
               "'lastCall':'award first','incomplete':''}",
               game.crashed);
    expect_text(string_at(saved_summary(), "description"), "It \"froze\"\nat the gate");
    expect_json(tool_json("replay", text(GAME_STORE "/reports/%s.playlog", game.report)),
                "identical", "true");

    game_heard(&game);
    assert_ok(playlog_send_report(game.client, game_sign_in(&game, "Pell"), NULL, NULL));
    game_await(&game, "report saved OK;");
    expect_has(saved_summary(), "", "{'ending':'running','lastCall':'signIn'}");
    game_close(&game);
    cr_expect_eq(file_status(GAME_STORE "/uploads").kind, FILE_MISSING);
    cr_expect_null(strstr(tool_output("log", "--store", GAME_STORE), "froze"));
}

Test(crashes, a_report_starts_at_the_latest_checkpoint)
{
    open_and_update(&game);
    assert_ok(playlog_checkpoint(game.client, "dusk", 4));
    playlog_update(game.client);
    assert_ok(playlog_checkpoint(game.client, "dawn", 4));
    assert_ok(playlog_send_report(game.client, 0, NULL, NULL));
    game_await(&game, "report saved OK;");
    game_close(&game);

    const void *state = NULL;
    size_t size = 0;
    playlog_options options = game_options(&game);
    options.replay_file = text(GAME_STORE "/reports/%s.playlog", game.report);
    game_open_with(&game, options);
    assert_ok(playlog_restore(game.client, &state, &size));
    cr_expect(span_equal((struct span){state, size}, span_of("dawn")));
    assert_ok(playlog_send_report(game.client, 0, NULL, NULL));
    assert_ok(playlog_close(game.client));
}

Test(crashes, a_report_says_what_its_bundle_lacks)
{
    uint32_t seed = 7;
    open_and_update(&game);
    assert_ok(playlog_replayable(game.client, "seed", &seed, sizeof seed));
    const char *session = text("%s", playlog_get_info(game.client)->session);
    game_close(&game);
    directory_remove_tree(GAME_STORE "/tapes");

    open_and_update(&game);
    assert_ok(playlog_send_report(game.client, 0, session, NULL));
    game_await(&game, "report saved OK;");
    expect_has(saved_summary(), "", "{'ending':'closed'}");
    assert_contains(string_at(saved_summary(), "incomplete"), "data");
    game_close(&game);
}

Test(crashes, a_report_that_cannot_be_made_says_why)
{
    open_and_update(&game);
    assert_result(playlog_send_report(game.client, 0, NULL, filler(PLAYLOG_DESCRIPTION_MAX + 1)),
                  PLAYLOG_LIMIT_EXCEEDED);
    assert_result(playlog_send_report(game.client, 0, NULL, "\xff"), PLAYLOG_INVALID_ARGUMENT);
    assert_result(playlog_send_report(game.client, 7, NULL, NULL), PLAYLOG_INVALID_ARGUMENT);
    assert_ok(playlog_send_report(game.client, 0, repeated("0", "", 32), NULL));
    game_await(&game, "report failed NOT_FOUND;");
    assert_contains(game.problem.message, "has no session");
    game_close(&game);
}

Test(crashes, an_erasure_that_overtakes_a_report_leaves_no_file_of_it)
{
    game_start(&game);
    game_close(&game);
    open_and_update(&game);
    tool_output("forget", "Pell", "--yes", "--store", GAME_STORE);
    assert_ok(playlog_send_report(game.client, 0, NULL, NULL));
    game_await(&game, "report failed NOT_AVAILABLE;");
    struct listing files;
    assert_ok(directory_list(GAME_STORE "/reports", &files, &(playlog_error){0}));
    cr_expect_eq(files.names.count, 0);
    listing_free(&files);
    game_close(&game);
}

Test(crashes, closing_waits_for_a_report)
{
    crash_a_game();
    open_and_update(&game);
    assert_ok(playlog_send_report(game.client, 0, game.crashed, NULL));
    game_close(&game);
    struct listing files;
    playlog_error error;
    assert_ok(directory_list(GAME_STORE "/reports", &files, &error));
    cr_expect_eq(files.names.count, 2);
    listing_free(&files);
}

#define TRACE "Boom: Pell fell\n  at Cave.Enter"

/* Plays two updates, and then records a crash or, once mended, goes on to award. */
static playlog_result play_into_the_caves(const char *bundle, bool is_mended)
{
    game = (struct game){0};
    playlog_options options = game_options(&game);
    options.replay_file = bundle;
    game_open_with(&game, options);
    game.gamer = game_sign_in(&game, "Pell");
    playlog_update(game.client);
    playlog_update(game.client);
    cr_assert_eq(playlog_report_stat(game.client, game.gamer, "steps", PLAYLOG_STAT_SUM, 7),
                 PLAYLOG_OK);
    playlog_result result = is_mended ? playlog_award(game.client, game.gamer, "survivor")
                                      : playlog_record_crash(game.client, TRACE "\xff");
    cr_expect_eq(playlog_close(game.client), PLAYLOG_OK);
    return result;
}

Test(crashes, a_recorded_one_saves_what_is_pending_and_is_reported_with_its_trace)
{
    cr_assert_eq(play_into_the_caves(NULL, false), PLAYLOG_OK);
    open_and_update(&game);
    game.gamer = game_sign_in(&game, "Pell");
    cr_expect_eq(game_stat(&game, "steps"), 7);
    cr_assert_eq(playlog_send_report(game.client, 0, game.crashed, NULL), PLAYLOG_OK);
    while (!game.report[0])
        playlog_update(game.client);
    expect_has(saved_summary(), "", "{'ending':'crashed','lastCall':'signIn'}");
    expect_text(string_at(saved_summary(), "trace"), TRACE);
    game_close(&game);
    cr_expect_eq(game_assert_all_replay(), 2);
}

Test(crashes, a_trace_does_not_name_the_home_folder)
{
    setenv(SYSTEM_IS_WINDOWS ? "USERPROFILE" : "HOME", "/home/login-name", true);
    game_open(&game);
    const char *trace = "No /home/login-name/save.dat\n  at /home/login-name/game/Save.cs:7";
    cr_assert_eq(playlog_record_crash(game.client, trace), PLAYLOG_OK);
    game_close(&game);
    open_and_update(&game);
    cr_assert_eq(playlog_send_report(game.client, 0, game.crashed, NULL), PLAYLOG_OK);
    while (!game.report[0])
        playlog_update(game.client);
    expect_text(string_at(saved_summary(), "trace"), "No ~/save.dat\n  at ~/game/Save.cs:7");
    game_close(&game);
}

Test(crashes, a_recorded_one_ends_the_replay_of_a_mended_game_and_is_erased_with_its_gamer)
{
    cr_assert_eq(play_into_the_caves(NULL, false), PLAYLOG_OK);
    tool_output("bundle", "-o", "crash.playlog", "--store", GAME_STORE);
    cr_expect_eq(play_into_the_caves("crash.playlog", false), PLAYLOG_OK);
    cr_expect_eq(play_into_the_caves("crash.playlog", true), PLAYLOG_REPLAY_ENDED);

    cr_expect_eq(game_count_events(EVENT_crash), 1);
    tool_output("forget", "Pell", "--yes", "--store", GAME_STORE);
    cr_expect_eq(game_count_events(EVENT_crash), 0);
}
