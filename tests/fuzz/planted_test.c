/* `playlog fuzz` finds each bug of fuzz/games/bugs.txt, and none in the examples as they are. */
#include "docs/examples/glowfly/game.h"
#include "tests/replay/tool.h"

#include <stdlib.h>
#include <unistd.h>

SANDBOXED_SUITE(planted_bugs);

#define BEST_LAP_TITLE SOURCE_ROOT "/docs/examples/best_lap"

/* The whole set is held to a minute each. The rest must not depend on the machine's speed. */
#ifdef EVERY_BUG
#define SEARCH_LIMIT "--seconds=60"
#define SOUND_LIMIT(runs) SEARCH_LIMIT
#else
#define SEARCH_LIMIT "--runs=2000"
#define SOUND_LIMIT(runs) "--runs=" #runs
#endif

enum example {
    DIG,
    LAPS,
    GLOWFLY,
    GLOWFLY_ONLINE,
};

/* The player never gets near an edge or the bedrock. */
static void record_dig(void)
{
    cr_assert_eq(run_program(DIG_PATH, "dsasasdq", WORDS("2"))->status, 0);
    tool_output("bundle", "--app", "dig", "-o", "input.playlog");
}

/* The player names the firefly, seeks a duel, and flies a night. */
static void record_glowfly(void)
{
    playlog_options options = PLAYLOG_OPTIONS("glowfly");
    playlog_client *client = NULL;
    assert_ok(playlog_open(&options, &client, NULL));
    assert_ok(playlog_sign_in(client, 0, "Pell", NULL));
    assert_ok(playlog_replayable(client, "seed", &(uint32_t){7}, sizeof(uint32_t)));
    for (int frame = 0; frame <= 900; frame++) {
        struct controls controls = {6, .x = frame % 80 < 40 ? 90 : -90,
                                    .y = frame % 50 < 25 ? 90 : -90};
        if (frame == 20) controls.pressed = BUTTON_NAME;
        if (frame == 40) controls.pressed = BUTTON_DUEL;
        if (frame == 250) controls.pressed = BUTTON_CONFIRM;
        if (frame == 900) controls.pressed = BUTTON_CLOSE_WINDOW;
        playlog_update(client);
        assert_ok(playlog_replayable(client, "controls", &controls, sizeof controls));
    }
    assert_ok(playlog_save_bundle(client, "input.playlog", 0));
    assert_ok(playlog_close(client));
}

static const char *argument_for(enum example example)
{
    if (example == LAPS) return BEST_LAP_TITLE;
    return example == DIG ? "1" : "--fast";
}

/* PLANTED_SEED tries another seed than the usual one. */
static const struct json *fuzz(enum example example, const char *game, const char *limit,
                               int status)
{
    const char *seed = getenv("PLANTED_SEED") ? getenv("PLANTED_SEED") : "1";
    const char *words[20] = {"fuzz", "--json", "--seed", seed, limit, "-o", "bug.playlog"};
    size_t count = 7;
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    if (example == DIG) record_dig();
    if (example >= GLOWFLY) record_glowfly();
    if (example != LAPS) words[count++] = "--from=input.playlog";
    if (example == GLOWFLY_ONLINE) words[count++] = "--online";
#ifndef EVERY_BUG
    if (strstr(game, "endless")) words[count++] = "--timeout=1";
#endif
    words[count++] = "--";
    words[count++] = game;
    words[count++] = argument_for(example);
    const struct tool_run *run = run_tool(words);
    cr_assert_eq(run->status, status, "%s%s", run->out, run->err);
    const struct json *report = parse_json(run->out);
#ifdef EVERY_BUG
    printf("%s: %s runs", strrchr(game, '/') + 1, json_text_at(report, "runs"));
    printf(" in %s ms\n", json_text_at(report, "milliseconds"));
#endif
    return report;
}

/* Replays the bundle as a developer would. run_program would not bear a sanitizer's report. */
static void expect_failing_replay(enum example example, const char *game)
{
    setenv("PLAYLOG_REPLAY", "bug.playlog", 1);
    int nothing = open_empty("replay.out");
    int errors = open_empty("replay.err");
    int status = wait_for_process(
        spawn_program(game, WORDS(argument_for(example)), nothing, nothing, errors));
    close(nothing);
    close(errors);
    char *said = read_text("replay.err");
    cr_expect(status > 128 || has_sanitizer_report(said), "status %d: %s", status, said);
    free(said);
}

/* `incident` is one that the failure must need, or NULL. */
static void expect_found(enum example example, const char *bug, bool is_hang, const char *incident)
{
    struct path game;
    playlog_error error;
    assert_ok(path_format(&game, &error, PLANTED_GAMES "/%s%s",
                          example >= GLOWFLY ? "glowfly/" : "", bug));
    const struct json *report = fuzz(example, game.text, SEARCH_LIMIT, 1);
    expect_json(report, "failure.replays", "true");
    cr_expect_eq(strcmp(json_text_at(report, "failure.kind"), "'hang'") == 0, is_hang);
    if (incident) assert_contains(json_text_at(report, "failure.incidents"), incident);
    cr_expect_leq(json_count(json_at(report, "failure.incidents")), 3);
    if (!is_hang) expect_failing_replay(example, game.text);
}

#define FINDS(name, example, bug, is_hang, incident)           \
    Test(planted_bugs, finds_##name)                           \
    {                                                          \
        expect_found((example), (bug), (is_hang), (incident)); \
    }

FINDS(a_retry_that_never_ends, DIG, "endless-retry", true, "signOut")
#if CAN_SANITIZE
FINDS(an_index_that_only_ubsan_reports, DIG, "off-the-edge", false, NULL)
#endif
#ifdef SOUND_GLOWFLY
FINDS(a_division_by_the_rivals_who_are_left, GLOWFLY_ONLINE, "rival-leaves", false, NULL)
#endif

/* These would take the suite too long, and are left to `./dev planted`. */
#if defined(EVERY_BUG) && defined(SOUND_GLOWFLY) && CAN_SANITIZE
FINDS(typed_text_used_as_a_format, GLOWFLY, "typed-format", false, NULL)
FINDS(a_search_that_the_server_fails, GLOWFLY_ONLINE, "failed-search", false, NULL)
FINDS(a_callback_that_comes_late, LAPS, "late-callback", false, "slowDisk")
FINDS(a_write_that_is_taken_for_granted, LAPS, "asserted-write", false, "failingDisk")
FINDS(a_callback_for_a_gamer_who_has_left, LAPS, "departed-gamer", false, "signOut")
FINDS(a_wait_that_never_ends, LAPS, "endless-wait", true, NULL)
FINDS(a_column_that_another_writer_left_out, LAPS, "missing-column", false, NULL)
FINDS(time_that_goes_backward, LAPS, "backward-clock", false, "clockJump")
FINDS(an_overflow_by_a_long_gamertag, LAPS, "long-gamertag", false, NULL)

Test(planted_bugs, finds_none_in_the_sound_best_lap)
{
    expect_json(fuzz(LAPS, BEST_LAP, SEARCH_LIMIT, 0), "unreached", "[]");
}
#endif

Test(planted_bugs, finds_none_in_the_sound_dig)
{
    expect_json(fuzz(DIG, DIG_PATH, SOUND_LIMIT(60), 0), "ok", "true");
}

#ifdef SOUND_GLOWFLY
Test(planted_bugs, finds_none_in_the_sound_glowfly)
{
    const char *unreached =
        json_text_at(fuzz(GLOWFLY, SOUND_GLOWFLY, SOUND_LIMIT(8), 0), "unreached");
    cr_expect(strstr(unreached, "'owl'") && !strstr(unreached, "'dawn'"), "%s", unreached);
}

Test(planted_bugs, finds_none_in_the_sound_glowfly_online)
{
    const struct json *report = fuzz(GLOWFLY_ONLINE, SOUND_GLOWFLY, SOUND_LIMIT(8), 0);
    expect_json(report, "online", "true");
    expect_json(report, "misuse", "[]");
}
#endif
