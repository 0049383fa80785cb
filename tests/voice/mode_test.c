/* A gamer's voice mode, which the store keeps. */
#include "engine/client/client.h"
#include "tests/engine/match.h"
#include "tests/replay/tool.h"

SANDBOXED_SUITE(voice_mode);

static struct game game;

static playlog_voice_mode mode_of(playlog_gamer gamer)
{
    playlog_voice_mode mode = PLAYLOG_VOICE_OPEN;
    assert_ok(playlog_get_voice_mode(game.client, gamer, &mode));
    return mode;
}

Test(voice_mode, it_is_kept_for_each_gamer_until_they_are_forgotten)
{
    game_start(&game);
    assert_result(playlog_set_voice_mode(game.client, game.gamer, 3), PLAYLOG_OUT_OF_RANGE);
    assert_ok(playlog_set_voice_mode(game.client, game.gamer, PLAYLOG_VOICE_OFF));
    assert_ok(playlog_sign_out(game.client, game.gamer));
    cr_expect_eq(mode_of(game_sign_in(&game, "Pell")), PLAYLOG_VOICE_OFF);
    game_close(&game);

    /* A bundle of this session starts from an image that has the mode. */
    game_start(&game);
    cr_expect_eq(mode_of(game.gamer), PLAYLOG_VOICE_OFF);
    cr_expect_eq(mode_of(game_sign_in(&game, "Ivo")), PLAYLOG_VOICE_OPEN);
    assert_ok(playlog_save_bundle(game.client, "report", 0));
    game_close(&game);
    playlog_options options = game_options(&game);
    options.replay_file = "report";
    game_open_with(&game, options);
    cr_expect_eq(mode_of(game_sign_in(&game, "Pell")), PLAYLOG_VOICE_OFF);
    playlog_close(game.client);

    tool_output("forget", "Pell", "--yes", "--store", GAME_STORE);
    game_start(&game);
    cr_expect_eq(game.client->session.stored.preferences.voice.count, 0);
    game_close(&game);
}

Test(voice_mode, a_match_on_one_machine_opens_no_microphone_and_plays_silence)
{
    int16_t samples[] = {1, 2, 3};
    game_start(&game);
    game_sign_in(&game, "Ivo");
    assert_ok(playlog_enable_voice(game.client, true));
    assert_ok(playlog_create_match(game.client, MATCH_OPTIONS(.kind = PLAYLOG_MATCH_LOCAL)));
    playlog_update(game.client);
    for (int32_t device = -2; device <= PLAYLOG_PLAYERS_MAX; device++) {
        cr_expect_not(playlog_voice_wants_microphone(game.client, device));
        samples[2] = 3;
        playlog_voice_capture(game.client, device, samples, COUNT_OF(samples));
        playlog_voice_play(game.client, device, samples, COUNT_OF(samples));
        cr_expect_eq(samples[2], 0);
    }
    assert_result(playlog_push_to_talk(game.client, PLAYLOG_PLAYERS_MAX, true),
                  PLAYLOG_OUT_OF_RANGE);
    game_close(&game);
}
