/*
 * Every bundle that release one made replays as identical. These hold the rules of the engine, the
 * Guide and matches to what release one decided.
 */
#include "tests/compatibility/fixtures.h"
#include "tests/compatibility/recorded_game.h"

#include <stdlib.h>

enum {
    BUNDLES = 320,
    FRAMES_MAX = 100000,
};

FIXTURE_SUITE(old_bundles);

static void check_each_bundle(void (*check)(const char *path, const struct json *expected))
{
    fixture_unpack("bundles");
    const struct json *all = fixture_read_json("bundles/expected.json");
    cr_assert_eq(json_count(all), BUNDLES);
    for (const struct json *it = json_first(all); it; it = json_next(it))
        check(text("bundles/%.*s", SPAN_PRINT(json_name(it))), it);
}

static void replay_in_tool(const char *path, const struct json *expected)
{
    const struct tool_run *run = tool("replay", path, "--json");
    cr_expect_eq(run->status, 0, "%s: %s%s", path, run->out, run->err);
    if (run->status == 0) expect_members(path, parse_json(run->out), json_at(expected, "replay"));
}

Test(old_bundles, each_replays_in_the_tool)
{
    check_each_bundle(replay_in_tool);
}

static playlog_client *open_replay(const char *path, const char *title)
{
    playlog_options options = {
        .size = sizeof options, .replay_file = path, .title_directory = title};
    playlog_client *client = NULL;
    playlog_error error;
    cr_assert_eq(playlog_open(&options, &client, &error), PLAYLOG_OK, "%s", error.message);
    return client;
}

static void note_the_stop(playlog_client *client, const playlog_notice *notice, void *stop)
{
    (void)client;
    if (notice->result == PLAYLOG_REPLAY_ENDED || notice->result == PLAYLOG_REPLAY_DIFFERS)
        *(const char **)stop = text("%.*s", (int)strcspn(notice->message, "\n"), notice->message);
}

/* The Guide makes its own calls, so such a game gets as far as the recorded game's first call. */
static void replay_in_idle_game(const char *path, const struct json *expected)
{
    const char *stop = "";
    playlog_client *client = open_replay(path, ".");
    assert_ok(playlog_subscribe(client, note_the_stop, &stop));
    for (int frame = 0; frame < FRAMES_MAX && !*stop; frame++)
        playlog_update(client);
    cr_expect(strcmp(stop, string_at(expected, "idleGame")) == 0, "%s: %s", path, stop);
    (void)playlog_close(client);
}

Test(old_bundles, a_game_that_only_updates_gets_as_far_in_each_as_it_did)
{
    check_each_bundle(replay_in_idle_game);
}

static void replay_recorded_game(const char *name, enum recorded_role role)
{
    struct recorded_game game = {
        .client = open_replay(text(RELEASE_ONE "/played/%s.playlog", name), RELEASE_ONE_TITLE),
        .role = role,
        .transcript = fopen("transcript", "wb"),
    };
    cr_assert(game.transcript);
    while (!game.is_over && game.frame < FRAMES_MAX)
        recorded_game_frame(&game);
    cr_assert_eq(fclose(game.transcript), 0);
    cr_expect_eq(playlog_save_bundle(game.client, "unused", 0), PLAYLOG_OK, "%s",
                 playlog_last_error(game.client)->message);
    assert_ok(playlog_close(game.client));

    char *told = read_text("transcript");
    char *told_then = read_text(text(RELEASE_ONE "/played/%s.txt", name));
    expect_text(told, told_then);
    free(told);
    free(told_then);
}

Test(old_bundles, an_offline_game_is_told_all_that_it_was_told_then)
{
    replay_recorded_game("solo", RECORDED_SOLO);
}

Test(old_bundles, both_machines_of_a_match_are_told_all_that_they_were_told_then)
{
    replay_recorded_game("host", RECORDED_HOST);
    replay_recorded_game("guest", RECORDED_GUEST);
}
