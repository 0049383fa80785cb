/* Two copies of the example game's logic, with no window, against the real server. */
#include "docs/examples/glowfly/game.h"
#include "tests/online/duelist.h"
#include "tests/service/support/server.h"

#include <stdlib.h>
#include <unistd.h>

SERVICE_SUITE_FROM(duel, duel_enter);

enum {
    FRAMES_MAX = 20000,
    TICKS_A_FRAME = 12
};

static int8_t tilt_for(int32_t distance)
{
    if (abs(distance) < 8 * PIXEL) return 0;
    return distance > 0 ? FULL_TILT : -FULL_TILT;
}

static void run_frame(struct game *game, uint8_t pressed, int spark)
{
    struct point from = game->night.firefly.at;
    struct point to = game->night.sparks[spark].at;
    playlog_update(game->client);
    game_frame(game, (struct controls){TICKS_A_FRAME, pressed, tilt_for(to.x - from.x),
                                       tilt_for(to.y - from.y)});
}

static void run_until(struct game games[2], int player, enum duel_stage stage)
{
    for (int frames = 0; games[player].duel.stage != stage; frames++) {
        if (frames == FRAMES_MAX) cr_assert_fail("player %d never reached stage %d", player, stage);
        run_frame(&games[0], 0, 0);
        run_frame(&games[1], 0, 1);
        usleep(500);
    }
}

static int64_t duel_rating(playlog_client *client, const char *gamertag)
{
    playlog_query query = {sizeof query, "duel", .scope = PLAYLOG_SCOPE_LIST,
                           .gamertags = &gamertag, .gamertag_count = 1};
    playlog_page *page = NULL;
    assert_ok(playlog_read_board(client, &query, &page));
    int64_t rating = page->count == 1 ? page->entries[0]->rating : -1;
    playlog_free(page);
    return rating;
}

Test(duel, two_fireflies_fly_one_garden_and_reach_the_board_and_the_duel_replays)
{
    struct game games[2];
    games[0] = game_begin(duelist_open(0, NULL), 1);
    games[1] = game_begin(duelist_open(1, NULL), 2);
    run_frame(&games[0], BUTTON_DUEL, 0);
    run_until(games, 0, DUEL_WAITING);
    run_frame(&games[1], BUTTON_DUEL, 0);
    run_until(games, 0, DUEL_OVER);
    run_until(games, 1, DUEL_OVER);
    cr_assert_eq(games[0].seed, games[1].seed);
    cr_assert_eq(games[0].screen, SCREEN_RESULTS);
    cr_assert_eq(games[0].duel.rival.score, games[1].night.firefly.score);
    assert_ok(playlog_save_bundle(games[1].client, "duel.playlog", 0));
    duelist_close(1);

    for (int tries = 0; duel_rating(games[0].client, "Ivo") < 0; tries++)
        cr_assert_lt(tries, 100);
    cr_assert_eq(duel_rating(games[0].client, "Ivo"), games[1].night.firefly.score);
    cr_assert_eq(duel_rating(games[0].client, "Pell"), games[0].night.firefly.score);
    duelist_close(0);
    server_stop();

    struct game again = game_begin(duelist_open(1, "duel.playlog"), 3);
    while (!again.is_over && again.duel.stage != DUEL_OVER)
        run_frame(&again, 0, 0);
    cr_assert_eq(again.duel.stage, DUEL_OVER, "%s", playlog_last_error(again.client)->message);
    cr_assert_eq(again.duel.rival.score, games[0].night.firefly.score);
    assert_ok(playlog_save_bundle(again.client, "duel.playlog", 0));
    assert_ok(playlog_close(again.client));
}
