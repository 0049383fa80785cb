/* The example game's logic, with no window: a whole night, flown straight at the sparks. */
#include "docs/examples/glowfly/game.h"
#include "tests/replay/tool.h"

#include <stdlib.h>

SANDBOXED_SUITE(glowfly_rules);

static int8_t tilt_for(int32_t distance)
{
    if (abs(distance) < 8 * PIXEL) return 0;
    return distance > 0 ? FULL_TILT : -FULL_TILT;
}

static void run_frame(struct game *game, struct controls controls)
{
    playlog_update(game->client);
    game_frame(game, controls);
}

static struct game fly_until_dawn(const char *bundle, uint32_t seed)
{
    playlog_options options = PLAYLOG_OPTIONS("glowfly");
    options.title_directory = GLOWFLY_TITLE;
    options.replay_file = bundle;
    playlog_client *client = NULL;
    assert_ok(playlog_open(&options, &client, NULL));
    assert_ok(playlog_sign_in(client, 0, "Wren", NULL));
    struct game game = game_begin(client, seed);
    run_frame(&game, (struct controls){.pressed = BUTTON_CONFIRM});
    while (game.screen == SCREEN_NIGHT && !game.is_over) {
        struct point from = game.night.firefly.at;
        struct point to = game.night.sparks[0].at;
        struct controls steered = {2, 0, tilt_for(to.x - from.x), tilt_for(to.y - from.y)};
        run_frame(&game, bundle ? (struct controls){0} : steered);
    }
    assert_ok(playlog_flush(client));
    assert_ok(playlog_save_bundle(client, "night.playlog", 0));
    assert_ok(playlog_close(client));
    return game;
}

Test(glowfly_rules, a_night_ends_on_both_boards_and_replays_with_nobody_steering)
{
    struct game played = fly_until_dawn(NULL, 1);
    cr_assert_eq(played.screen, SCREEN_RESULTS);
    cr_assert_eq(played.leader_count, 1);
    cr_expect_eq(played.leaders[0].score, played.night.firefly.score);
    expect_json(tool_json("board", "lantern", "--app", "glowfly"), "entries.0.gamertag", "'Wren'");
    assert_contains(tool_output("audit", "--app", "glowfly"), "dawn");

    struct game replayed = fly_until_dawn("night.playlog", 2);
    cr_expect_arr_eq(&replayed.night, &played.night, sizeof played.night);
}

Test(glowfly_rules, the_built_game_has_its_title_files_and_every_picture)
{
    const struct json *report = tool_json("check", GLOWFLY_TITLE);
    expect_json(report, "achievements", "12");
    expect_json(report, "pictures", "12");
}
