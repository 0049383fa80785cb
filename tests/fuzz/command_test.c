/* The command fuzz, on a game with one quirk at a time. */
#include "tests/replay/tool.h"

#include <stdlib.h>

SANDBOXED_SUITE(fuzz_command);

#define BEST_LAP_TITLE SOURCE_ROOT "/docs/examples/best_lap"

/* Fuzzes with a fixed seed, requires the exit status, and returns the report. */
#define fuzz(status, ...)                                                                \
    parse_json(run_tool_expecting((status), WORDS("fuzz", "--json", "--seed", "1", "-o", \
                                                  "bug.playlog", __VA_ARGS__))           \
                   ->out)

static bool exists(const char *path)
{
    return file_status(path).kind != FILE_MISSING;
}

Test(fuzz_command, a_game_that_never_quits_is_sound)
{
    expect_json(fuzz(0, "--runs", "3", "--", QUIRKY_GAME, "never-quits"), "runs", "3");
    expect_json(fuzz(0, "--runs", "3", "--", QUIRKY_GAME, "idles"), "runs", "3");
    cr_expect(!exists("bug.playlog"));
}

Test(fuzz_command, a_games_own_exit_status_is_no_failure)
{
    expect_json(fuzz(0, "--runs", "3", "--", QUIRKY_GAME, "complains"), "errorExits", "3");
}

Test(fuzz_command, a_game_that_sleeps_does_not_wait_and_sees_the_time_pass)
{
    const struct json *report = fuzz(0, "--runs", "1", "--", QUIRKY_GAME, "sleeps");
    int64_t updates = strtoll(json_text_at(report, "updates"), NULL, 10);
    cr_expect(updates > 100 && updates <= 120, "%s", json_text_at(report, "updates"));
}

Test(fuzz_command, the_report_has_misuse_and_the_achievements_that_no_run_reached)
{
    setenv("QUIRKY_TITLE", BEST_LAP_TITLE, 1);
    const struct json *report = fuzz(0, "--runs", "1", "--", QUIRKY_GAME, "misuses");
    expect_json(report, "unreached", "['ten-kilometres']");
    cr_assert_eq(json_count(json_at(report, "misuse")), 4);
    expect_json(report, "misuse.0.result", "'UNKNOWN_ACHIEVEMENT'");
    assert_contains(json_text_at(report, "misuse.0.message"), "frist-lap");
    expect_json(report, "misuse.1.call", "'playlog_mark'");
    expect_json(report, "misuse.2.result", "'INVALID_OPERATION'");
    assert_contains(json_text_at(report, "misuse.3.message"), "never waited for");

    const char *text = tool_output("fuzz", "--runs", "1", "-o", "x", "--", QUIRKY_GAME, "misuses");
    assert_contains(text, "Misuse of the API\n  playlog_award: ");
    assert_contains(text, "Achievements that no run reached\n  ten-kilometres  Drive 10 km.\n");
}

Test(fuzz_command, each_misuse_is_listed_once_in_the_games_own_terms)
{
    setenv("QUIRKY_TITLE", BEST_LAP_TITLE, 1);
    const struct json *report =
        fuzz(0, "--online", "--runs", "1", "--", QUIRKY_GAME, "misuses-online");
    cr_assert_eq(json_count(json_at(report, "misuse")), 4);
    expect_json(report, "misuse.0.call", "'playlog_read_board'");
    expect_json(report, "misuse.1.call", "'playlog_sign_out'");
    assert_contains(json_text_at(report, "misuse.2.message"), "the gamer's own");
    assert_contains(json_text_at(report, "misuse.3.message"), "a recipient is the sender");
}

Test(fuzz_command, the_bundle_lasts_until_a_crash_that_follows_no_event)
{
    const struct json *report = fuzz(1, "--runs", "500", "--", QUIRKY_GAME, "crashes-late");
    expect_json(report, "failure.replays", "true");
    cr_expect_eq(json_count(json_at(report, "failure.incidents")), 1);
    expect_json(report, "failure.incidents.0.kind", "'signOut'");
    setenv("PLAYLOG_REPLAY", "bug.playlog", 1);
    cr_expect_eq(run_program(QUIRKY_GAME, "", WORDS("crashes-late"))->status, 128 + SIGABRT);
}

Test(fuzz_command, a_game_that_updates_for_ever_after_a_failed_write_hangs)
{
    const struct json *report =
        fuzz(1, "--runs", "500", "--timeout", "1", "--", QUIRKY_GAME, "waits");
    expect_json(report, "failure.kind", "'hang'");
    expect_json(report, "failure.replays", "true");
    expect_json(report, "failure.incidents.0.kind", "'failingDisk'");
}

Test(fuzz_command, a_late_write_is_late_in_the_minimized_bundle_too)
{
    const struct json *report = fuzz(1, "--runs", "500", "--", QUIRKY_GAME, "hurries");
    expect_json(report, "failure.incidents.0.kind", "'slowDisk'");
    expect_json(report, "failure.replays", "true");
}

Test(fuzz_command, the_bundle_keeps_the_name_of_a_stranger_that_the_game_fails_on)
{
    expect_json(fuzz(1, "--runs", "500", "--", QUIRKY_GAME, "shows-board"), "failure.replays",
                "true");
}

Test(fuzz_command, a_flood_on_standard_error_is_borne)
{
    const struct json *report = fuzz(1, "--", QUIRKY_GAME, "floods");
    expect_json(report, "failure.detail", "'last words'");
    expect_json(report, "failure.replays", "true");
}

Test(fuzz_command, the_folder_for_temporary_files_may_have_a_long_name)
{
    playlog_error error;
    struct path folder;
    assert_ok(path_format(&folder, &error, "%s/%0200d", sandbox_path(), 0));
    assert_ok(directory_create(folder.text, &error));
    setenv("TMPDIR", folder.text, 1);
    expect_json(fuzz(0, "--runs", "2", "--", QUIRKY_GAME), "runs", "2");
    struct listing left;
    assert_ok(directory_list(folder.text, &left, &error));
    cr_expect_eq(left.names.count, 0);
    listing_free(&left);
}

Test(fuzz_command, a_crash_that_does_not_replay_is_reported_as_such)
{
    const struct json *report = fuzz(1, "--", QUIRKY_GAME, "crashes-unrecorded");
    expect_json(report, "failure.cause", "'SIGABRT'");
    expect_json(report, "failure.replays", "false");
    cr_expect(exists("bug.playlog"));
}

Test(fuzz_command, a_crash_is_seen_through_a_script)
{
    const struct json *report =
        fuzz(1, "--", "sh", "-c", "\"$0\" crashes-unrecorded; exit $?", QUIRKY_GAME);
    expect_json(report, "failure.cause", "'SIGABRT'");
}

Test(fuzz_command, values_that_were_never_recorded_can_be_left_out)
{
    cr_assert_eq(run_program(QUIRKY_GAME, "", WORDS("trusts-input"))->status, 0);
    tool_output("bundle", "--app", "quirky", "-o", "keys.playlog");
    fuzz(0, "--runs", "40", "--from", "keys.playlog", "--recorded-values", "--", QUIRKY_GAME,
         "trusts-input");
    const struct json *report =
        fuzz(1, "--runs", "40", "--from", "keys.playlog", "--", QUIRKY_GAME, "trusts-input");
    expect_json(report, "failure.incidents.0.kind", "'newValues'");
}

static char *diary_of(const char *seed)
{
    file_remove("diary");
    tool_output("fuzz", "--online", "--seed", seed, "--runs", "25", "-o", "bug.playlog", "--",
                QUIRKY_GAME, "plays-online");
    return read_text("diary");
}

Test(fuzz_command, a_seed_gives_the_same_runs_against_a_server_that_serves_and_fails)
{
    setenv("QUIRKY_TITLE", BEST_LAP_TITLE, 1);
    char *first = diary_of("5");
    char *again = diary_of("5");
    char *other = diary_of("6");
    cr_expect_str_eq(first, again);
    cr_expect_str_neq(first, other);
    assert_contains(first, "sign-in OK\nread OK 1\n");
    assert_contains(first, "read NETWORK 0\n");
    free(first);
    free(again);
    free(other);
}

/* Nothing listens on that port, so only a simulated server could have signed the game in. */
Test(fuzz_command, the_developers_store_roster_credentials_and_server_are_left_alone)
{
    write_quoted("cna-title.json", "{'endpoint': 'http://127.0.0.1:1/cna/v1', 'gameId': 'real',"
                                   " 'insecureLoopback': true}");
    setenv("QUIRKY_TITLE", BEST_LAP_TITLE, 1);
    const char *script =
        "export QUIRKY_STORE=$HOME/real CNA_GAMER_SERVICES_PROFILES_DIR=$HOME/real "
        "CNA_GAMER_SERVICES_CREDENTIALS_DIR=$HOME/real; exec \"$0\" $1";
    expect_json(fuzz(0, "--runs", "2", "--", "sh", "-c", script, QUIRKY_GAME, "plays-online"),
                "online", "true");
    char *diary = read_text("diary");
    assert_contains(diary, "sign-in OK\n");
    free(diary);

    file_remove("cna-title.json");
    expect_json(fuzz(0, "--runs", "2", "--", "sh", "-c", script, QUIRKY_GAME), "online", "false");
    cr_expect(!exists("real") && !exists(".local") && !exists(".cache"));
}

Test(fuzz_command, a_game_that_takes_no_part_is_refused_and_saves_nothing_real)
{
    assert_contains(tool_error(2, "fuzz", "-o", "bug.playlog", "--", QUIRKY_GAME, "opts-out"),
                    "without PLAYLOG_NO_REPLAY_VARIABLE");
    cr_expect(!exists(".local") && !exists("bug.playlog"));
}

Test(fuzz_command, what_it_cannot_do_is_refused_with_the_cause)
{
    assert_contains(tool_error(2, "fuzz", "--", QUIRKY_GAME), "-o FILE");
    assert_contains(tool_error(2, "fuzz", "-o", "x", "--seed", "-1", "--", QUIRKY_GAME), "--seed");
    assert_contains(tool_error(2, "fuzz", "-o", "no/x", "--", QUIRKY_GAME), "cannot write no/x");
    assert_contains(tool_error(2, "fuzz", "-o", "x", "--", "./absent"), "cannot run ./absent");
    write_text("text", "no bundle");
    assert_contains(tool_error(2, "fuzz", "-o", "x", "--from", "text", "--", QUIRKY_GAME), "text");
    write_text("title/GamerServices/Achievements.json", "[");
    setenv("QUIRKY_TITLE", "title", 1);
    assert_contains(tool_error(2, "fuzz", "-o", "x", "--", QUIRKY_GAME), "Achievements.json");
}
