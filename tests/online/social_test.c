/* Friends, presence, messages and parties between two machines. */
#include "tests/history/store.h"
#include "tests/online/support/player.h"
#include "tests/online/support/probe.h"

#include <unistd.h>

ONLINE_SUITE(social);

#define PRIVATE_TEXT "meet me by the lighthouse"

static struct player pell = {.machine = "a"};
static struct player ivo = {.machine = "b"};

static void act(struct player *player, playlog_social_action action, const char *subject)
{
    playlog_result result = playlog_act(player->game.client, player->game.gamer, action, subject);
    cr_assert_eq(result, PLAYLOG_OK, "%s", playlog_last_error(player->game.client)->message);
}

static void await_notice(struct player *player, const char *part)
{
    game_await(&player->game, part);
    game_heard(&player->game);
}

static uint32_t flags_of_only_friend(struct player *player, const char *gamertag,
                                     const char *presence)
{
    playlog_friends *friends = NULL;
    assert_ok(playlog_get_friends(player->game.client, player->game.gamer, &friends));
    cr_assert_eq(friends->count, 1);
    assert_text(friends->items[0]->gamertag, gamertag);
    assert_text(friends->items[0]->presence_text, presence);
    /* The Guide needs the mode to translate the text. */
    cr_expect_eq(friends->items[0]->presence_mode,
                 presence[0] ? PLAYLOG_PRESENCE_LEVEL : PLAYLOG_PRESENCE_NONE);
    uint32_t flags = friends->items[0]->flags;
    playlog_free(friends);
    return flags;
}

static void befriend(void)
{
    player_start(&pell, "Pell");
    player_start(&ivo, "Ivo");
    assert_ok(playlog_set_presence(pell.game.client, pell.game.gamer, PLAYLOG_PRESENCE_LEVEL, 3));
    act(&pell, PLAYLOG_ADD_FRIEND, "ivo");
    cr_assert_eq(flags_of_only_friend(&pell, "Ivo", ""), PLAYLOG_FRIEND_REQUEST_SENT);
    await_notice(&ivo, "friends of Ivo;");
    cr_assert_eq(flags_of_only_friend(&ivo, "Pell", ""), PLAYLOG_FRIEND_REQUEST_RECEIVED);
    while (!has_published(pell.game.client, pell.game.gamer, 3) && usleep(1000) == 0)
        playlog_update(pell.game.client);
    player_settle(&pell);
    act(&ivo, PLAYLOG_ADD_FRIEND, "Pell");
}

static void close_both(void)
{
    player_close(&pell);
    player_close(&ivo);
}

Test(social, friends_see_each_others_presence_until_one_blocks)
{
    befriend();
    cr_assert_eq(flags_of_only_friend(&ivo, "Pell", "Level 3"),
                 PLAYLOG_FRIEND_ACCEPTED | PLAYLOG_FRIEND_ONLINE | PLAYLOG_FRIEND_PLAYING);
    bool is_friend = false;
    assert_ok(playlog_is_friend(ivo.game.client, ivo.game.gamer, "PELL", &is_friend));
    cr_assert(is_friend);

    playlog_profile *profile = NULL;
    act(&ivo, PLAYLOG_PREFER, "Pell");
    act(&pell, PLAYLOG_SET_ZONE, "pro");
    assert_ok(playlog_find_gamer(ivo.game.client, "pell", &profile));
    cr_assert(profile->reputation == 5 && profile->zone == PLAYLOG_ZONE_PRO);
    playlog_free(profile);
    assert_result(playlog_find_gamer(ivo.game.client, "Nobody", &profile), PLAYLOG_NOT_FOUND);

    playlog_friends *blocked = NULL;
    act(&pell, PLAYLOG_BLOCK, "Ivo");
    assert_ok(playlog_get_blocked(pell.game.client, pell.game.gamer, &blocked));
    cr_assert_eq(blocked->count, 1);
    playlog_free(blocked);
    assert_result(playlog_act(ivo.game.client, ivo.game.gamer, PLAYLOG_ADD_FRIEND, "Pell"),
                  PLAYLOG_NO_PRIVILEGE);
    close_both();
}

Test(social, a_party_is_joined_by_its_inviters_name)
{
    befriend();
    assert_result(playlog_act(ivo.game.client, ivo.game.gamer, PLAYLOG_JOIN_PARTY, "Pell"),
                  PLAYLOG_NOT_FOUND);
    act(&pell, PLAYLOG_INVITE_TO_PARTY, "Ivo");
    await_notice(&ivo, "party of Ivo;");
    playlog_friends *inviters = NULL;
    assert_ok(playlog_get_party_inviters(ivo.game.client, ivo.game.gamer, &inviters));
    cr_assert(inviters->count == 1 && strcmp(inviters->items[0]->gamertag, "Pell") == 0);
    playlog_free(inviters);
    act(&ivo, PLAYLOG_JOIN_PARTY, "Pell");
    playlog_friends *members = NULL;
    assert_ok(playlog_get_party(ivo.game.client, ivo.game.gamer, &members));
    cr_assert_eq(members->count, 2);
    for (uint32_t i = 0; i < members->count; i++)
        cr_assert_eq((members->items[i]->flags & PLAYLOG_FRIEND_LEADS_PARTY) != 0,
                     strcmp(members->items[i]->gamertag, "Pell") == 0);
    playlog_free(members);
    act(&ivo, PLAYLOG_LEAVE_PARTY, NULL);
    playlog_gamer_info info = {.size = sizeof info};
    assert_ok(playlog_get_gamer(ivo.game.client, ivo.game.gamer, &info));
    cr_assert_eq(info.party_size, 0);
    close_both();
}

/* One game, live or from its bundle. Gives the text of the message that it has waited for. */
static const char *read_mail(struct game *game, void (*meanwhile)(void))
{
    playlog_client *client = game->client;
    playlog_messages *messages = NULL;
    assert_ok(playlog_sign_in_account(client, 0, "Ivo", PLAYER_PASSWORD, &game->gamer));
    assert_ok(playlog_award(client, game->gamer, "first"));
    assert_ok(playlog_get_messages(client, game->gamer, &messages));
    game_heard(game);
    if (meanwhile) meanwhile();
    while (messages->count < 40) {
        playlog_free(messages);
        game_await(game, "messages of Ivo;");
        game_heard(game);
        assert_ok(playlog_get_messages(client, game->gamer, &messages));
    }
    assert_text(messages->items[39]->sender, playlog_is_replaying(client) ? "Someone1" : "Pell");
    assert_ok(playlog_act(client, game->gamer, PLAYLOG_DELETE_MESSAGE, messages->items[39]->id));
    const char *said = text("%s", messages->items[39]->text);
    playlog_free(messages);
    assert_text(game_board(game, "lap"), "");
    assert_ok(playlog_save_bundle(client, "bug", 0));
    return said;
}

static void send_two_pages(void)
{
    for (int i = 0; i < 40; i++)
        assert_ok(
            playlog_send_message(pell.game.client, pell.game.gamer, WORDS("Ivo"), 1, PRIVATE_TEXT));
}

Test(social, a_game_replays_without_its_server_and_without_any_private_text)
{
    player_start(&pell, "Pell");
    player_open(&ivo);
    assert_text(read_mail(&ivo.game, send_two_pages), PRIVATE_TEXT);
    close_both();
    server_stop();
    for (const char *const *place = WORDS("a/store", "b/store", "bug"); *place; place++) {
        assert_keeps_no(*place, PRIVATE_TEXT);
        assert_keeps_no(*place, PLAYER_PASSWORD);
    }
    assert_keeps_no("bug", "Pell");

    struct game again = {0};
    playlog_options options = game_options(&again);
    options.replay_file = "bug";
    game_open_with(&again, options);
    assert_text(read_mail(&again, NULL), PLAYLOG_MESSAGE_PLACEHOLDER);
    assert_ok(playlog_close(again.client));

    /* The minimizer starts from the same session, decided afresh. */
    rerun_bundle("bug", NULL, "afresh");
    options.replay_file = "afresh";
    game_open_with(&again, options);
    assert_text(read_mail(&again, NULL), PLAYLOG_MESSAGE_PLACEHOLDER);
    assert_ok(playlog_close(again.client));
}

Test(social, polls_that_find_nothing_new_record_nothing)
{
    befriend();
    player_settle(&ivo);
    playlog_client *client = ivo.game.client;
    uint64_t recorded = game_recorded(&ivo.game);
    uint64_t asked = 0;
    for (int round = 0; round < 20; round++) {
        asked = poll_now(client, ivo.game.gamer);
        player_settle(&ivo);
    }
    cr_assert_gt(asked, 100);
    cr_assert_eq(game_recorded(&ivo.game), recorded);
    close_both();
}
