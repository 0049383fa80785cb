/* Voice on a LAN, whose computers are network namespaces. */
#include "tests/lan/party.h"
#include "tests/support/values.h"
#include "tests/voice/talk.h"

VALUES_SUITE(voice_lan);

static struct device pell;
static struct device ivo;
static struct device wren;

static void add_player(struct device *device, int computer, const char *gamertag)
{
    network_enter(computer);
    device->game = computer == 0 ? lan_host(gamertag, ANY_LAN_MATCH) : lan_joiner(gamertag);
    device->number = PLAYLOG_SHARED_DEVICE;
}

static bool is_talking(struct game *game, const char *gamertag)
{
    return playlog_get_voice(game->client, 0, match_member(game, gamertag)) & PLAYLOG_VOICE_TALKING;
}

Test(voice_lan, speech_crosses_with_5_percent_lost_but_not_to_or_from_one_who_is_muted)
{
    network_start(3, (struct network_conditions){.loss_percent = 5, .delay_ms = 1});
    add_player(&pell, 0, "Pell");
    add_player(&ivo, 1, "Ivo");
    add_player(&wren, 2, "Wren");
    struct game *const games[] = {pell.game, ivo.game, wren.game};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        await_roster_on_lan(games[i], "lobby;Pell host;Ivo;Wren;");
        talk_enable(games[i]);
    }
    assert_ok(
        playlog_mute(wren.game->client, wren.game->gamer, match_member(wren.game, "Ivo"), true));

    talk_network.is_lossy = true;
    talk(&ivo, sentence(), &pell, &wren);
    cr_expect_lt(talk_network.arrived, talk_network.sent);
    expect_faithful(sentence(), &pell.heard);
    cr_expect(is_silent(&wren.heard));
    cr_expect(!is_heard(&wren, &ivo) && is_heard(&wren, &pell));

    await_on_lan(is_talking(ivo.game, "Pell") || !is_heard(&pell, &ivo));
    cr_expect(is_talking(ivo.game, "Pell"));
    lan_close_all();
    network_stop();
}
