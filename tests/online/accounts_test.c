/* Signing in and out, and staying signed in. */
#include "engine/client/client.h"
#include "engine/session/remote.h"
#include "io/system.h"
#include "tests/io/net/sealed_files.h"
#include "tests/online/support/player.h"

#include <stdlib.h>

ONLINE_SUITE(accounts);

static playlog_gamer_info info_of(const struct game *game, playlog_gamer gamer)
{
    playlog_gamer_info info = {.size = sizeof info};
    assert_ok(playlog_get_gamer(game->client, gamer, &info));
    return info;
}

static const char *kept_refresh_token(void)
{
    const char *kept = read_sealed(sealed_file_in("a/data/playlog/credentials"));
    char token[64 + 1];
    assert_contains(kept, "\"refreshToken\"");
    cr_assert_eq(sscanf(strstr(kept, "\"refreshToken\""), "\"refreshToken\":\"%64[0-9a-f]", token),
                 1);
    cr_assert_null(strstr(kept, PLAYER_PASSWORD));
    return text("%s", token);
}

Test(accounts, a_sign_in_needs_the_password_and_lasts_until_a_sign_out)
{
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    player_open(&pell);
    cr_assert(playlog_has_service(game->client));
    assert_result(playlog_sign_in(game->client, 0, "Local", NULL), PLAYLOG_NOT_SUPPORTED);
    assert_result(playlog_sign_in_account(game->client, 2, "pell", "not the password", NULL),
                  PLAYLOG_AUTHENTICATION_FAILED);
    assert_message(game, "the username or the password is wrong");
    assert_ok(playlog_sign_in_account(game->client, 2, "pell", PLAYER_PASSWORD, &game->gamer));
    assert_contains(game_heard(game), "in Pell;");
    playlog_gamer_info info = info_of(game, game->gamer);
    cr_assert(info.is_online && !info.is_guest && info.player == 2 &&
              info.privileges.purchase_content);
    assert_text(info.gamertag, "Pell");
    assert_result(playlog_sign_in_account(game->client, 2, "Ivo", PLAYER_PASSWORD, NULL),
                  PLAYLOG_PLAYER_TAKEN);
    player_close(&pell);
    assert_keeps_no(player_store(&pell), PLAYER_PASSWORD);
    assert_keeps_no(player_store(&pell), kept_refresh_token());

    player_open(&pell);
    game_await(game, "in Pell;");
    cr_assert_eq(playlog_player_gamer(game->client, 0), 0);
    assert_ok(playlog_sign_out(game->client, playlog_player_gamer(game->client, 2)));
    player_close(&pell);

    player_start(&pell, "Ivo");
    cr_assert_eq(playlog_player_gamer(game->client, 2), 0);
    player_close(&pell);
}

Test(accounts, one_who_signs_in_twice_comes_back_as_the_same_player)
{
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    player_start(&pell, "Pell");
    assert_ok(playlog_sign_in_account(game->client, PLAYLOG_ANY_PLAYER, "Pell", PLAYER_PASSWORD,
                                      &game->gamer));
    cr_assert_eq(info_of(game, game->gamer).player, 0);
    assert_result(playlog_sign_in_account(game->client, 3, "Pell", PLAYER_PASSWORD, NULL),
                  PLAYLOG_ALREADY_SIGNED_IN);
    player_close(&pell);

    game_heard(game);
    player_open(&pell);
    game_await(game, "in Pell;");
    cr_assert_neq(playlog_player_gamer(game->client, 0), 0);
    player_close(&pell);
}

Test(accounts, a_guest_earns_nothing_and_leaves_with_its_account)
{
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    playlog_gamer guests[2];
    player_start(&pell, "Pell");
    for (size_t i = 0; i < COUNT_OF(guests); i++)
        assert_ok(playlog_sign_in_guest(game->client, PLAYLOG_ANY_PLAYER, &guests[i]));
    playlog_gamer_info info = info_of(game, guests[1]);
    assert_text(info.gamertag, "Pell (2)");
    cr_assert(info.is_guest && !info.privileges.online_sessions &&
              info_of(game, game->gamer).privileges.online_sessions);
    assert_result(playlog_award(game->client, guests[0], "first"), PLAYLOG_NO_PRIVILEGE);
    assert_message(game, "Pell (1) is a guest");
    assert_result(playlog_rate(game->client, guests[0], &(playlog_rating){.board = "lap"}),
                  PLAYLOG_NO_PRIVILEGE);

    assert_ok(playlog_sign_out(game->client, game->gamer));
    game_await(game, "out Pell (1);out Pell (2);out Pell;");
    assert_result(playlog_sign_in_guest(game->client, PLAYLOG_ANY_PLAYER, NULL),
                  PLAYLOG_NOT_AVAILABLE);
    player_close(&pell);
}

Test(accounts, the_operator_decides_privileges_defaults_and_who_stays)
{
    admin("privilege", "Pell", "communication", "friends");
    admin("privilege", "Pell", "purchase", "blocked");
    admin_fed("{'invertYAxis':true,'gameDifficulty':'Hard'}", "game-defaults", "Pell");
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    player_start(&pell, "Pell");
    playlog_gamer_info info = info_of(game, game->gamer);
    cr_assert(info.privileges.communication == PLAYLOG_FRIENDS_ONLY &&
              !info.privileges.purchase_content);
    cr_assert_eq(info.defaults.difficulty, PLAYLOG_DIFFICULTY_HARD);

    playlog_profile *profile = NULL;
    admin("expire-access", "Pell");
    assert_ok(playlog_get_profile(game->client, game->gamer, &profile));
    playlog_free(profile);
    admin("revoke-user", "Pell");
    assert_result(playlog_get_profile(game->client, game->gamer, &profile), PLAYLOG_SIGNED_OUT);
    game_await(game, "out Pell revoked;");
    player_close(&pell);
}

Test(accounts, a_clock_that_is_a_day_off_changes_nothing)
{
    for (int days = -1; days <= 1; days += 2) {
        struct player pell = {.machine = text("a%d", days), .game.now = clock_now() + days * DAY};
        struct game *game = &pell.game;
        player_start(&pell, "Pell");
        cr_assert_lt(llabs(remote_now(&game->client->session) - clock_now()), HOUR / 6);
        admin("expire-access", "Pell");
        assert_ok(playlog_award(game->client, game->gamer, days < 0 ? "first" : "second"));

        playlog_achievements *all = NULL;
        assert_ok(playlog_get_achievements(game->client, game->gamer, &all));
        cr_assert_lt(llabs(all->items[days > 0]->earned_ticks - clock_now()), HOUR / 6);
        playlog_free(all);
        player_close(&pell);
    }
}

Test(accounts, a_game_that_is_too_old_is_told_so)
{
    admin("title-minimum-version", GAME, "2.0");
    struct player pell = {.machine = "a"};
    player_open(&pell);
    assert_result(playlog_sign_in_account(pell.game.client, 0, "Pell", PLAYER_PASSWORD, NULL),
                  PLAYLOG_UPDATE_REQUIRED);
    assert_message(&pell.game, "too old");
    player_close(&pell);

    playlog_options options = player_options(&pell);
    options.game_version = "2.0";
    game_open_with(&pell.game, options);
    assert_ok(playlog_sign_in_account(pell.game.client, 0, "Pell", PLAYER_PASSWORD, NULL));
    player_close(&pell);
}

Test(accounts, a_close_completes_the_calls_that_are_on_their_way)
{
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    player_start(&pell, "Pell");
    assert_ok(playlog_begin_act(game->client, game->gamer, PLAYLOG_ADD_FRIEND, "Ivo", game_done,
                                game, NULL));
    player_close(&pell);
    assert_contains(game_heard(game), "done OK;");
}

Test(accounts, forgetting_an_account_or_a_friend_removes_the_name_from_the_store)
{
    struct player pell = {.machine = "a"};
    add_account("Quenbyra");
    add_account("Zedekiah");
    player_start(&pell, "Quenbyra");
    assert_ok(playlog_sign_in_guest(pell.game.client, PLAYLOG_ANY_PLAYER, NULL));
    assert_ok(playlog_act(pell.game.client, pell.game.gamer, PLAYLOG_ADD_FRIEND, "Zedekiah"));
    assert_ok(playlog_award(pell.game.client, pell.game.gamer, "first"));
    player_close(&pell);
    run_tool_expecting(0, WORDS("forget", "zedekiah", "--yes", "--store", player_store(&pell)));
    assert_keeps_no(player_store(&pell), "Zedekiah");
    run_tool_expecting(0, WORDS("forget", "Quenbyra", "--yes", "--store", player_store(&pell)));
    assert_keeps_no(player_store(&pell), "Quenbyra");
}

Test(accounts, a_sign_in_that_cannot_be_kept_is_a_problem_and_lasts_for_the_run)
{
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    write_text("a/data/playlog/credentials", "in the way of the folder");
    player_start(&pell, "Pell");
    cr_assert_eq(game->problem.result, PLAYLOG_STORAGE);
    assert_contains(game->problem.message, "cannot be saved for the next run");
    assert_contains(game->problem.message, "credentials");
    assert_ok(playlog_award(game->client, game->gamer, "first"));
    player_close(&pell);
}

Test(accounts, a_variable_moves_the_kept_sign_ins_or_keeps_none)
{
    struct player pell = {.machine = "a"};
    setenv("CNA_GAMER_SERVICES_CREDENTIALS_DIR", "0", 1);
    player_start(&pell, "Pell");
    player_close(&pell);
    cr_expect_eq(pell.game.problem.result, PLAYLOG_OK);
    cr_expect_eq(file_status("0").kind, FILE_MISSING);

    setenv("CNA_GAMER_SERVICES_CREDENTIALS_DIR", "elsewhere", 1);
    player_start(&pell, "Pell");
    player_close(&pell);
    player_open(&pell);
    game_await(&pell.game, "in Pell;");
    player_close(&pell);
    cr_expect_eq(file_status("elsewhere/playlog/credentials").kind, FILE_DIRECTORY);
    cr_expect_eq(file_status("a/data/playlog/credentials").kind, FILE_MISSING);
}

Test(accounts, a_flood_of_calls_is_held_back)
{
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    player_start(&pell, "Pell");
    for (int i = 0; i < 256; i++)
        assert_ok(playlog_begin_find_gamer(game->client, "Ivo", NULL, NULL, NULL));
    assert_result(playlog_begin_find_gamer(game->client, "Ivo", NULL, NULL, NULL),
                  PLAYLOG_QUEUE_FULL);
    player_settle(&pell);
    assert_ok(playlog_begin_find_gamer(game->client, "Ivo", game_done, game, NULL));
    game_await(game, "done OK;");
    player_close(&pell);
}
