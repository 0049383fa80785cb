/* The manual's samples that need no server, word for word. pages_test.c checks that they are. */
#include "tests/engine/game.h"

#include <stdio.h>
#include <time.h>

SANDBOXED_SUITE(samples);

static struct game game;

static void show(const char *message)
{
    cr_assert_fail("%s", message);
}

static void draw(const playlog_page *page)
{
    game_note(&game, "%s %s;", page->entries[0]->gamertag, page->entries[0]->rating_text);
}

Test(samples, opening_a_stat_and_a_board)
{
    playlog_options options = PLAYLOG_OPTIONS("harbour-lights");
    playlog_client *client = NULL;
    playlog_error error;
    if (playlog_open(&options, &client, &error) != PLAYLOG_OK) show(error.message);

    game.client = client;
    playlog_gamer gamer = game.gamer = game_sign_in(&game, "Pell");
    playlog_report_stat(client, gamer, "metres", PLAYLOG_STAT_SUM, 3);
    cr_expect_eq(game_stat(&game, "metres"), 3);
    playlog_report_real_stat(client, gamer, "km", PLAYLOG_STAT_SUM, 0.4);
    playlog_report_average(client, gamer, "points-an-hour", 1200, 0.25);
    cr_expect(game_real_stat(&game, "km") == 0.4 && game_stat(&game, "points-an-hour") == 4800);

    assert_ok(game_rate(&game, "Pell", "best-lap", 61));
    playlog_query query = {.size = sizeof query, .board = "best-lap", .around = "Pell"};
    playlog_page *page = NULL;
    if (playlog_read_board(client, &query, &page) == PLAYLOG_OK) draw(page);
    playlog_free(page);
    assert_text(game_heard(&game), "Pell 61;");
    assert_ok(playlog_close(client));
}

static uint32_t draw_seed(playlog_client *client)
{
    uint32_t seed = (uint32_t)time(NULL);
    playlog_replayable(client, "seed", &seed, sizeof seed);
    return seed;
}

Test(samples, a_seed_comes_back_in_a_replay)
{
    game_open(&game);
    uint32_t seed = draw_seed(game.client);
    assert_ok(playlog_save_bundle(game.client, "report", 0));
    game_close(&game);

    playlog_options options = game_options(&game);
    options.replay_file = "report";
    game_open_with(&game, options);
    uint32_t replayed = 0;
    assert_ok(playlog_replayable(game.client, "seed", &replayed, sizeof replayed));
    cr_expect_eq(replayed, seed);
    playlog_close(game.client);
}

static void sdk_unlock(void *sdk, const char *key)
{
    game_note(sdk, "unlock %s;", key);
}

static void mirror(playlog_client *client, const playlog_notice *notice, void *sdk)
{
    if (notice->kind == PLAYLOG_NOTICE_AWARDED && notice->gamer) sdk_unlock(sdk, notice->key);

    playlog_achievements *list = NULL;
    if (notice->kind != PLAYLOG_NOTICE_SIGNED_IN ||
        playlog_get_achievements(client, notice->gamer, &list) != PLAYLOG_OK)
        return;
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i]->earned) sdk_unlock(sdk, list->items[i]->key);
    }
    playlog_free(list);
}

Test(samples, mirroring_catches_up_and_keeps_up)
{
    struct game sdk = {0};
    game_start(&game);
    assert_ok(playlog_award(game.client, game.gamer, "earlier"));
    assert_ok(playlog_subscribe(game.client, mirror, &sdk));
    assert_ok(playlog_award(game.client, game.gamer, "later"));
    game_close(&game);
    assert_text(game_heard(&sdk), "unlock earlier;unlock later;");
}

Test(samples, importing_from_where_cna_saves)
{
    game_write(".local/share/harbour-lights/GamerServices/achievements/Pell.json",
               "{'achievements':[{'key':'old','earnedTicks':637000000000000000}]}");
    game_open_with(&game, (playlog_options)PLAYLOG_OPTIONS("harbour-lights"));
    playlog_client *client = game.client;

    playlog_cna_report *report = NULL;
    if (playlog_import_cna(client, NULL, &report) == PLAYLOG_OK) {
        for (uint32_t i = 0; i < report->problem_count; i++)
            puts(report->problems[i]->message);
        playlog_free(report);
    }
    assert_text(game_earned(&game, game_sign_in(&game, "Pell")), "old;");
    assert_ok(playlog_close(client));
}

struct world {
    int level;
};

static int saved_level;

static void load_save(struct world *world)
{
    world->level = saved_level;
}

static void start_game(playlog_client *client, struct world *world)
{
    const void *state = NULL;
    size_t size = 0;
    playlog_restore(client, &state, &size);
    if (state && size == sizeof *world) {
        memcpy(world, state, size);
    } else {
        load_save(world);
        playlog_checkpoint(client, world, sizeof *world);
    }
}

Test(samples, a_replay_starts_from_the_players_save)
{
    for (saved_level = 7; saved_level < 9; saved_level++) {
        playlog_options options = game_options(&game);
        options.replay_file = saved_level == 8 ? "bug" : NULL;
        struct world world;
        game_open_with(&game, options);
        start_game(game.client, &world);
        cr_assert_eq(world.level, 7);
        assert_ok(playlog_save_bundle(game.client, "bug", 0));
        assert_ok(playlog_close(game.client));
    }
}

Test(samples, drawing_a_gamers_avatar)
{
    game_start(&game);
    playlog_client *client = game.client;
    playlog_gamer gamer = game.gamer;

    playlog_avatar avatar;
    static uint8_t pixels[128 * 128 * 4];
    playlog_get_avatar(client, gamer, &avatar, NULL);
    playlog_draw_avatar(&avatar, PLAYLOG_AVATAR_CIRCLE, 128, pixels);
    cr_expect(pixels[3] == 0 && pixels[(64 * 128 + 64) * 4 + 3] == 255);
    game_close(&game);
}
