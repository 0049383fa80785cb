/* The manual's samples that need a server, word for word. tests/manual/ checks that they are. */
#include "io/thread.h"
#include "tests/online/support/player.h"

ONLINE_SUITE(online_samples);

static struct player pell = {.machine = "pell"};
static struct player ivo = {.machine = "ivo"};

static void show(const playlog_friends *friends, void *game)
{
    game_note(game, "shows %s;", friends->items[0]->gamertag);
}

static void notice_friends(playlog_client *client, const playlog_notice *notice, void *user)
{
    playlog_friends *friends = NULL;
    if (notice->kind != PLAYLOG_NOTICE_SOCIAL || strcmp(notice->key, "friends") != 0) return;
    if (playlog_get_friends(client, notice->gamer, &friends) == PLAYLOG_OK) show(friends, user);
    playlog_free(friends);
}

Test(online_samples, a_listener_shows_the_friends)
{
    player_start(&pell, "Pell");
    assert_ok(playlog_subscribe(pell.game.client, notice_friends, &pell.game));
    assert_ok(playlog_act(pell.game.client, pell.game.gamer, PLAYLOG_ADD_FRIEND, "Ivo"));
    game_await(&pell.game, "shows Ivo;");
    player_close(&pell);
}

static void seek(playlog_client *client)
{
    playlog_match_options options = {
        .size = sizeof options, .kind = PLAYLOG_MATCH_RANKED, .max_gamers = 2};
    playlog_listings *found = NULL;
    if (playlog_find_matches(client, &options, &found) == PLAYLOG_OK && found->count > 0)
        playlog_join_match(client, found->items[0]->id, &options);
    else
        playlog_create_match(client, &options);
    playlog_free(found);
}

static int32_t seen_positions;

static void take_move(playlog_member sender, const void *data, size_t size)
{
    int32_t position = 0;
    cr_assert(sender != 0 && size == sizeof position);
    memcpy(&position, data, size);
    seen_positions |= position;
}

static void play_frame(playlog_client *client, playlog_gamer gamer, int32_t position)
{
    playlog_update(client);
    playlog_send(client, gamer, PLAYLOG_ALL_MEMBERS, PLAYLOG_UNRELIABLE, &position,
                 sizeof position);
    playlog_packet packet;
    while (playlog_receive(client, gamer, &packet) == PLAYLOG_OK && packet.sender)
        take_move(packet.sender, packet.data, packet.size);
}

Test(online_samples, two_games_find_each_other_and_trade_moves)
{
    player_start(&pell, "Pell");
    player_start(&ivo, "Ivo");
    seek(pell.game.client);
    seek(ivo.game.client);
    for (int tries = 0; !(seen_positions & 2); tries++) {
        cr_assert_lt(tries, 10000);
        play_frame(ivo.game.client, ivo.game.gamer, 2);
        seen_positions = 0;
        play_frame(pell.game.client, pell.game.gamer, 1);
        thread_pause(5000000);
    }
    player_close(&pell);
    player_close(&ivo);
}
