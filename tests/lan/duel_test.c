/* Two copies of the example game's logic, with no window, on two computers and with no server. */
#include "docs/examples/glowfly/game.h"
#include "engine/client/client.h"
#include "engine/session/voice.h"
#include "tests/lan/network.h"
#include "tests/support/sandbox.h"

#include <unistd.h>

SANDBOXED_SUITE(lan_duel);

static const char *const gamertags[] = {"Pell", "Ivo"};
static const char *const bundles[] = {"pell.playlog", "ivo.playlog"};
static struct game games[2];
static int frames;

static struct game open_game(int player, const char *bundle)
{
    playlog_options options = {.size = sizeof options,
                               .app_name = "Glowfly",
                               .store_directory = gamertags[player],
                               .title_directory = SOURCE_ROOT "/docs/examples/glowfly",
                               .replay_file = bundle};
    playlog_client *client = NULL;
    assert_ok(playlog_open(&options, &client, NULL));
    assert_ok(playlog_sign_in(client, 0, gamertags[player], NULL));
    return game_begin(client, (uint32_t)player);
}

static void run_frame(struct game *game, uint8_t pressed, int spark)
{
    struct point from = game->night.firefly.at;
    struct point to = game->night.sparks[spark].at;
    playlog_update(game->client);
    game_frame(game, (struct controls){12, pressed, to.x > from.x ? FULL_TILT : -FULL_TILT,
                                       to.y > from.y ? FULL_TILT : -FULL_TILT});
}

/* The player presses the button for a duel, unless that is -1. */
static void run_frames(int seeker)
{
    cr_assert_lt(frames++, 40000);
    for (int player = 0; player < 2; player++) {
        network_enter(player);
        run_frame(&games[player], player == seeker ? BUTTON_DUEL : 0, player);
    }
    usleep(2000);
}

Test(lan_duel, two_local_profiles_fly_the_same_garden_see_each_others_score_and_both_replay)
{
    network_start(2, (struct network_conditions){.loss_percent = 2, .delay_ms = 3});
    for (int player = 0; player < 2; player++)
        games[player] = open_game(player, NULL);
    run_frames(0);
    while (games[0].duel.stage != DUEL_WAITING)
        run_frames(-1);
    run_frames(1);
    while (games[0].duel.stage != DUEL_FLYING)
        run_frames(-1);
    cr_assert(session_has_voice(&games[0].client->session));
    while (games[0].duel.stage != DUEL_OVER || games[1].duel.stage != DUEL_OVER)
        run_frames(-1);

    cr_assert_eq(games[0].seed, games[1].seed);
    for (int player = 0; player < 2; player++) {
        const struct duel *duel = &games[player].duel;
        cr_assert_eq(games[player].screen, SCREEN_RESULTS);
        cr_assert_str_eq(duel->rival_gamertag, gamertags[!player]);
        cr_assert(duel->rival.is_final && duel->rival.score == games[!player].night.firefly.score);
        assert_ok(playlog_save_bundle(games[player].client, bundles[player], 0));
        assert_ok(playlog_close(games[player].client));
    }
    network_stop();

    for (int player = 0; player < 2; player++) {
        static struct game again;
        again = open_game(player, bundles[player]);
        for (int frame = 0; frame < frames; frame++)
            run_frame(&again, 0, 0);
        cr_assert_not(again.is_over, "%s", playlog_last_error(again.client)->message);
        cr_assert_eq(again.night.firefly.score, games[player].night.firefly.score);
        cr_assert_eq(again.duel.rival.score, games[!player].night.firefly.score);
        assert_ok(playlog_save_bundle(again.client, bundles[player], 0));
        assert_ok(playlog_close(again.client));
    }
}
