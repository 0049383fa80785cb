/* What either system has recorded, the other replays. */
#include "tests/history/random_game.h"
#include "tests/replay/commands/regatta.h"
#include "tests/support/values.h"

REGATTA_SUITE(windows_crossing);

static const char *const windows = TOOL_PATH;
static const char *const on_linux = LINUX_TOOL_PATH;

static const char *output_of(const char *tool, const char *const *words)
{
    const struct tool_run *run = run_program(tool, "", words);
    cr_assert_eq(run->status, 0, "%s %s: %s%s", tool, words[0], run->out, run->err);
    return text("%s", run->out);
}

/* Gives the state's hash. */
static const char *replay_on(const char *tool, const char *const *words)
{
    const struct json *report = json_of(span_of(output_of(tool, words)));
    expect_json(report, "identical", "true");
    return string_at(report, "stateHash");
}

static void expect_both_replay(const char *const *words)
{
    const char *hash = replay_on(windows, words);
    cr_expect(is_hex(hash, 64));
    expect_text(replay_on(on_linux, words), hash);
}

/* The maker is the last to have had the store open. */
static void expect_crossing(const char *maker, const char *other)
{
    output_of(maker, WORDS("bundle", "-o", "bug"));
    const char *hash = replay_on(maker, WORDS("replay", "--json"));
    expect_text(replay_on(other, WORDS("replay", "--json")), hash);
    expect_both_replay(WORDS("replay", "--json", "--no-snapshots"));
    expect_both_replay(WORDS("replay", "--json", "bug"));
    output_of(other, WORDS("verify"));
    expect_text(output_of(other, WORDS("log", "--json")), output_of(maker, WORDS("log", "--json")));
}

/* Long enough for a snapshot. */
static void play_on(const char *tool, const char *gamertag)
{
    const char *round = text("{'op':'rate','gamertag':'%s','board':'catch','mode':1,'rating':#}\n"
                             "{'op':'stat','gamertag':'%s','name':'miles','value':1}\n",
                             gamertag, gamertag);
    write_quoted("lines",
                 text("{'op':'signIn','gamertag':'%s'}\n%s", gamertag, repeated(round, "", 20000)));
    output_of(tool, WORDS("run", "lines", "--title", "title"));
    cr_expect_eq(file_status("store/snapshots").kind, FILE_DIRECTORY);
}

Test(windows_crossing, a_store_and_a_bundle_from_linux_replay_on_windows)
{
    play_on(on_linux, "Ash");
    expect_crossing(on_linux, windows);
}

Test(windows_crossing, a_store_and_a_bundle_from_windows_replay_on_linux)
{
    play_on(windows, "Ash");
    expect_crossing(windows, on_linux);
}

Test(windows_crossing, a_store_may_go_back_and_forth)
{
    const char *const systems[] = {windows, on_linux, windows, on_linux};
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        output_of(systems[i], WORDS("rate", "Ash", "catch", "5", "--title", "title"));
    expect_crossing(on_linux, windows);
    expect_json(tool_json("board", "catch"), "entries.0.rating", "20");
    cr_expect_leq(file_status("store/data.mdb").size, 1 << 20);
}

Test(windows_crossing, random_games_on_windows_replay_on_linux)
{
    for (uint32_t seed = 1; seed <= 4; seed++) {
        playlog_error error;
        struct random_game game = {.seed = {seed}, .noise = {seed}};
        assert_ok(random_game_write_title(seed, &error));
        assert_ok(random_game_open(&game,
                                   (playlog_options){.size = sizeof(playlog_options),
                                                     .store_directory = "store",
                                                     .title_directory = "."},
                                   &error));
        while (game.frame < 200)
            random_game_frame(&game);
        assert_ok(playlog_close(game.client));
        buffer_free(&game.trace);
        expect_crossing(windows, on_linux);
    }
}
