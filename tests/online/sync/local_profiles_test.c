/* With PLAYLOG_LOCAL_PROFILES, a game that has a server also plays without an account. */
#include "engine/client/client.h"
#include "engine/session/match/match.h"
#include "tests/online/sync/machines.h"
#include "tests/recovery/search.h"

SYNC_SUITE(local_profiles);

static void await_auto_sign_in(struct player *player)
{
    open_game(player, true, PLAYLOG_LOCAL_PROFILES);
    while (playlog_is_auto_signing_in(player->game.client))
        playlog_update(player->game.client);
    player_settle(player);
}

Test(local_profiles, one_plays_as_it_would_offline_before_the_server_has_ever_answered)
{
    struct game *game = &home.game;
    server_stop();
    open_game(&home, true, PLAYLOG_LOCAL_PROFILES);
    game->gamer = game_sign_in(game, "Wren");
    cr_expect(award(&home, "first").changed);
    cr_expect_not(rate(&home, "best", 40).queued);
    drive(&home, 10);
    expect_text(game_earned(game, game->gamer), "first;laps;");
    expect_text(game_board(game, "best"), "1 Wren 40;");
    assert_ok(playlog_rename_profile(game->client, "Wren", "Zaunkönig"));
    assert_ok(playlog_reset_progress(game->client, game->gamer));
    expect_text(game_earned(game, game->gamer), "");
    player_close(&home);

    open_game(&home, false, 0);
    expect_text(playlog_profile_display_name(game->client, 0), "Zaunkönig");
    player_close(&home);
    server_come_back();
}

Test(local_profiles, one_beside_an_account_has_its_own_boards_and_sends_nothing)
{
    struct game *game = &home.game;
    open_game(&home, true, PLAYLOG_LOCAL_PROFILES | PLAYLOG_NO_AUTO_SIGN_IN);
    playlog_gamer profile = game->gamer = game_sign_in(game, "Pell");
    rate(&home, "best", 40);
    assert_ok(playlog_sign_in_account(game->client, 1, "Pell", PLAYER_PASSWORD, &game->gamer));
    rate(&home, "best", 7);
    sync_now(&home);
    expect_text(game_rows(game, (playlog_query){.board = "best", .gamer = profile}), "1 Pell 40;");
    expect_text(game_board(game, "best"), "1 Pell 7;");
    expect_text(served_ratings("best", "0"), "7");
    cr_expect_eq(playlog_reset_progress(game->client, game->gamer), PLAYLOG_NOT_SUPPORTED);
    playlog_friends *friends = NULL;
    cr_expect_eq(playlog_get_friends(game->client, profile, &friends), PLAYLOG_NO_PRIVILEGE);
    player_close(&home);
}

Test(local_profiles, one_stays_out_of_an_online_match_and_can_be_deleted_beside_an_account)
{
    struct game *game = &home.game;
    open_game(&home, true, PLAYLOG_LOCAL_PROFILES | PLAYLOG_NO_AUTO_SIGN_IN);
    playlog_gamer profile = game_sign_in(game, "Wren");
    assert_ok(playlog_sign_in_account(game->client, 1, "Pell", PLAYER_PASSWORD, &game->gamer));
    player_settle(&home);
    playlog_match_options options = {sizeof options, PLAYLOG_MATCH_PLAYER, .gamers = {profile}};
    cr_expect_eq(playlog_create_match(game->client, &options), PLAYLOG_NOT_AVAILABLE);
    options.gamers[0] = 0;
    assert_ok(playlog_create_match(game->client, &options));
    cr_expect_null(match_member_of(&game->client->session, profile));
    assert_ok(playlog_leave_match(game->client));

    assert_ok(playlog_delete_profile(game->client, "Wren"));
    cr_expect_eq(rate(&home, "best", 7).rating, 7);
    assert_ok(playlog_close(game->client));
    cr_expect_null(file_holding(player_store(&home), "Wren"));
}

Test(local_profiles, one_signs_in_by_itself_unless_an_account_comes_back)
{
    game_write(text("%s/profiles.json", player_store(&home)),
               "{'version':1,'profiles':[{'gamertag':'Wren','autoSignIn':true}]}");
    await_auto_sign_in(&home);
    expect_text(game_heard(&home.game), "in Wren;");
    player_close(&home);

    start(&home);
    cr_expect_eq(playlog_sign_in(home.game.client, 1, "Wren", NULL), PLAYLOG_NOT_SUPPORTED);
    assert_message(&home.game, "PLAYLOG_LOCAL_PROFILES");
    player_close(&home);
    game_heard(&home.game);
    await_auto_sign_in(&home);
    assert_contains(game_heard(&home.game), "in Pell;");
    cr_expect_eq(home.game.client->session.seats.count, 1);
    player_close(&home);
}
