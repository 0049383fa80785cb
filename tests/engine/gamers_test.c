#include "tests/engine/game.h"

#include <stdio.h>
#include <stdlib.h>

SANDBOXED_SUITE(gamers);

static struct game game;

static playlog_gamer_info info_of(playlog_gamer gamer)
{
    playlog_gamer_info info = {.size = sizeof info};
    assert_ok(playlog_get_gamer(game.client, gamer, &info));
    return info;
}

Test(gamers, opening_signs_nobody_in)
{
    game_write(GAME_ROSTER, "{'version':1,'profiles':[{'gamertag':'Ivo'}]}");
    game_open(&game);
    playlog_update(game.client);
    assert_text(game_heard(&game), "");
    for (int32_t player = -1; player <= PLAYLOG_PLAYERS_MAX; player++)
        cr_expect_eq(playlog_player_gamer(game.client, player), 0);
    assert_text(playlog_profile_name(game.client, 0), "Ivo");
    cr_expect_null(playlog_profile_name(game.client, 1));
    game_close(&game);
}

Test(gamers, a_sign_in_is_usable_at_once_and_heard_at_the_next_update)
{
    game_open(&game);
    playlog_gamer gamer = 0;
    assert_ok(playlog_sign_in(game.client, 2, "Wren Ash", &gamer));
    cr_expect_eq(playlog_player_gamer(game.client, 2), gamer);
    playlog_gamer_info info = info_of(gamer);
    cr_expect(info.player == 2 && info.is_signed_in && !info.is_online && !info.is_guest);
    assert_text(game_heard(&game), "");
    playlog_update(game.client);
    assert_text(game_heard(&game), "in Wren Ash;");
    game_close(&game);
}

Test(gamers, a_name_is_1_to_15_letters_digits_and_single_spaces)
{
    static const char *const invalid[] = {
        "", "9Lives", " Ivo", "Ivo ", "I  vo", "I_vo", "Iv\xc3\xb3", "../Ivo", "Sixteen letters1"};
    game_open(&game);
    for (size_t i = 0; i < COUNT_OF(invalid); i++)
        assert_result(playlog_sign_in(game.client, 0, invalid[i], NULL), PLAYLOG_INVALID_GAMERTAG);
    assert_message(&game, "1 to 15");
    assert_ok(playlog_sign_in(game.client, 0, "Q", NULL));
    assert_ok(playlog_sign_in(game.client, 1, "Fifteen 1etters", NULL));
    game_close(&game);
}

Test(gamers, a_name_finds_its_profile_in_any_case)
{
    game_start(&game);
    cr_expect_eq(game_sign_in(&game, "PELL"), game.gamer);
    assert_ok(playlog_award(game.client, game.gamer, "dawn"));
    game_close(&game);

    game_open(&game);
    playlog_gamer again = game_sign_in(&game, "pell");
    playlog_gamer_info info = info_of(again);
    assert_text(info.gamertag, "Pell");
    assert_text(game_earned(&game, again), "dawn;");
    cr_expect_null(playlog_profile_name(game.client, 1));
    game_close(&game);
}

Test(gamers, there_are_four_players_and_a_profile_takes_one)
{
    game_start(&game);
    assert_result(playlog_sign_in(game.client, 0, "Ivo", NULL), PLAYLOG_PLAYER_TAKEN);
    assert_result(playlog_sign_in(game.client, 1, "Pell", NULL), PLAYLOG_ALREADY_SIGNED_IN);
    assert_result(playlog_sign_in(game.client, 4, "Ivo", NULL), PLAYLOG_OUT_OF_RANGE);
    assert_result(playlog_sign_in(game.client, -2, "Ivo", NULL), PLAYLOG_OUT_OF_RANGE);
    playlog_gamer ivo = game_sign_in(&game, "Ivo");
    game_sign_in(&game, "Oda");
    game_sign_in(&game, "Tam");
    assert_result(playlog_sign_in(game.client, PLAYLOG_ANY_PLAYER, "Una", NULL),
                  PLAYLOG_PLAYER_TAKEN);
    assert_ok(playlog_sign_out(game.client, ivo));
    cr_expect_eq(info_of(game_sign_in(&game, "Una")).player, 1);
    game_close(&game);
}

Test(gamers, a_signed_out_gamer_stays_safe_to_use)
{
    game_start(&game);
    playlog_client *client = game.client;
    playlog_gamer old = game.gamer;
    assert_ok(playlog_sign_out(client, old));
    cr_expect_eq(playlog_player_gamer(client, 0), 0);
    cr_expect_neq(game_sign_in(&game, "Pell"), old);
    playlog_update(client);
    assert_text(game_heard(&game), "out Pell;in Pell;");

    playlog_gamer_info info = info_of(old);
    cr_expect(!info.is_signed_in);
    assert_text(info.gamertag, "Pell");
    playlog_profile *profile = NULL;
    playlog_achievements *list = NULL;
    int64_t value = 0;
    assert_result(playlog_sign_out(client, old), PLAYLOG_SIGNED_OUT);
    assert_result(playlog_award(client, old, "dawn"), PLAYLOG_SIGNED_OUT);
    assert_result(playlog_rate(client, old, &(playlog_rating){.board = "b"}), PLAYLOG_SIGNED_OUT);
    assert_result(playlog_report_stat(client, old, "s", PLAYLOG_STAT_SUM, 1), PLAYLOG_SIGNED_OUT);
    assert_result(playlog_get_stat(client, old, "s", &value), PLAYLOG_SIGNED_OUT);
    assert_result(playlog_set_presence(client, old, PLAYLOG_PRESENCE_LEVEL, 1), PLAYLOG_SIGNED_OUT);
    assert_result(playlog_get_profile(client, old, &profile), PLAYLOG_SIGNED_OUT);
    assert_result(playlog_get_achievements(client, old, &list), PLAYLOG_SIGNED_OUT);
    playlog_friends *friends = NULL;
    assert_result(playlog_get_friends(client, old, &friends), PLAYLOG_SIGNED_OUT);
    assert_result(playlog_reset_progress(client, old), PLAYLOG_SIGNED_OUT);
    assert_message(&game, "Pell has signed out");
    game_close(&game);
}

Test(gamers, the_first_four_marked_profiles_sign_in_at_the_first_update)
{
    game_write(GAME_ROSTER,
               "{'version':1,'profiles':[{'gamertag':'A','autoSignIn':true},{'gamertag':'B'},"
               "{'gamertag':'C','autoSignIn':true},{'gamertag':'D','autoSignIn':true},"
               "{'gamertag':'E','autoSignIn':true},{'gamertag':'F','autoSignIn':true}]}");
    game_open(&game);
    cr_expect_eq(playlog_player_gamer(game.client, 0), 0);
    playlog_update(game.client);
    assert_text(game_heard(&game), "in A;in C;in D;in E;");
    assert_ok(playlog_sign_out(game.client, playlog_player_gamer(game.client, 1)));
    playlog_update(game.client);
    assert_text(game_heard(&game), "out C;");
    game_close(&game);

    playlog_options options = game_options(&game);
    options.flags = PLAYLOG_NO_AUTO_SIGN_IN;
    game_open_with(&game, options);
    playlog_update(game.client);
    assert_text(game_heard(&game), "");
    game_close(&game);
}

static void expect_one_update_of_auto_sign_in(playlog_options options)
{
    game_open_with(&game, options);
    cr_expect(playlog_is_auto_signing_in(game.client));
    playlog_update(game.client);
    cr_expect_not(playlog_is_auto_signing_in(game.client));
    assert_text(game_heard(&game), "in A;");
    assert_ok(playlog_save_bundle(game.client, "bug", 0));
    assert_ok(playlog_close(game.client));
}

Test(gamers, automatic_sign_in_is_under_way_until_the_first_update_if_it_has_anyone)
{
    game_open(&game);
    cr_expect_not(playlog_is_auto_signing_in(game.client) || playlog_is_auto_signing_in(NULL));
    game_close(&game);

    game_write(GAME_ROSTER, "{'version':1,'profiles':[{'gamertag':'A','autoSignIn':true}]}");
    playlog_options options = game_options(&game);
    expect_one_update_of_auto_sign_in(options);
    file_remove(GAME_ROSTER);
    options.replay_file = "bug";
    expect_one_update_of_auto_sign_in(options);
}

Test(gamers, the_variable_replaces_the_marks_and_creates_profiles)
{
    game_write(GAME_ROSTER, "{'version':1,'note':'mine','profiles':"
                            "[{'gamertag':'Ivo'},{'gamertag':'Oda','autoSignIn':true}]}");
    setenv("CNA_GAMER_SERVICES_AUTO_SIGN_IN", " Tam ,\tivo", 1);
    game_open(&game);
    playlog_update(game.client);
    assert_text(game_heard(&game), "in Tam;in Ivo;");
    game_close(&game);
    char *roster = read_text(GAME_ROSTER);
    assert_contains(roster, "\"Tam\"");
    assert_contains(roster, "\"mine\"");
    free(roster);
}

Test(gamers, an_unreadable_roster_is_reported_and_never_overwritten)
{
    write_text(GAME_ROSTER, "{ not json");
    game_open(&game);
    assert_ok(playlog_award(game.client, game_sign_in(&game, "Pell"), "dawn"));
    assert_contains(game_heard(&game), "problem DAMAGED;");
    assert_contains(game.problem.message, "profiles.json");
    game_close(&game);
    char *roster = read_text(GAME_ROSTER);
    assert_text(roster, "{ not json");
    free(roster);
}

Test(gamers, a_late_subscriber_hears_once_of_each_gamer)
{
    game_start(&game);
    game_sign_in(&game, "Ivo");
    struct game late = {0};
    assert_ok(playlog_subscribe(game.client, game_listen, &late));
    assert_text(game_heard(&late), "in Pell;");
    playlog_update(game.client);
    assert_text(game_heard(&late), "in Ivo;");

    playlog_unsubscribe(game.client, game_listen, &late);
    assert_ok(playlog_sign_out(game.client, game.gamer));
    playlog_update(game.client);
    assert_text(game_heard(&late), "");
    assert_ok(playlog_subscribe(game.client, game_listen, &late));
    assert_text(game_heard(&late), "in Ivo;");
    game_close(&game);
}

Test(gamers, game_defaults_come_from_the_roster)
{
    game_write(GAME_ROSTER, "{'version':1,'profiles':[{'gamertag':'Pell','gameDefaults':"
                            "{'gameDifficulty':'Hard','racingCameraAngle':'sideways',"
                            "'primaryColor':'#10aB30','invertYAxis':true}}]}");
    game_start(&game);
    playlog_game_defaults expected = {
        .difficulty = PLAYLOG_DIFFICULTY_HARD,
        .primary_color = 0xFF10AB30,
        .switches = PLAYLOG_INVERT_Y_AXIS,
    };
    playlog_gamer_info info = info_of(game.gamer);
    cr_expect(memcmp(&info.defaults, &expected, sizeof expected) == 0);
    info = info_of(game_sign_in(&game, "Ivo"));
    cr_expect(memcmp(&info.defaults, &(playlog_game_defaults){0}, sizeof expected) == 0);
    game_close(&game);
}

Test(gamers, a_local_profile_may_do_all_but_play_online_and_purchase)
{
    game_start(&game);
    playlog_privileges it = info_of(game.gamer).privileges;
    cr_expect(!it.online_sessions && !it.purchase_content);
    cr_expect(it.trade_content && it.premium_content);
    cr_expect_eq(it.communication, PLAYLOG_EVERYONE);
    cr_expect_eq(it.profile_viewing, PLAYLOG_EVERYONE);
    cr_expect_eq(it.user_created_content, PLAYLOG_EVERYONE);
    game_close(&game);
}

Test(gamers, calls_that_need_a_service_refuse_by_name)
{
    game_start(&game);
    bool is_friend = true;
    playlog_friends *friends = NULL;
    playlog_profile *profile = NULL;
    char *token = NULL;
    assert_result(playlog_get_friends(game.client, game.gamer, &friends), PLAYLOG_NO_PRIVILEGE);
    assert_result(playlog_is_friend(game.client, game.gamer, NULL, &is_friend),
                  PLAYLOG_NO_PRIVILEGE);
    cr_expect(!is_friend);
    assert_message(&game, "local profile");
    assert_result(playlog_find_gamer(game.client, "Pell", &profile), PLAYLOG_NOT_SUPPORTED);
    assert_result(playlog_get_partner_token(game.client, "urn:x", &token), PLAYLOG_NOT_SUPPORTED);
    game_close(&game);
}

Test(gamers, trial_mode_holds_until_the_first_update_and_then_latches)
{
    game_start(&game);
    cr_expect(playlog_is_trial_mode(game.client));
    playlog_update(game.client);
    cr_expect(!playlog_is_trial_mode(game.client));
    assert_ok(playlog_simulate_trial_mode(game.client, true));
    cr_expect(!playlog_is_trial_mode(game.client));
    playlog_update(game.client);
    assert_ok(playlog_simulate_trial_mode(game.client, false));
    assert_ok(playlog_simulate_trial_mode(game.client, true));
    assert_ok(playlog_simulate_trial_mode(game.client, false));
    cr_expect(playlog_is_trial_mode(game.client));
    playlog_update(game.client);
    cr_expect(!playlog_is_trial_mode(game.client));
    game_close(&game);
}

Test(gamers, each_of_the_60_presence_modes_has_its_text)
{
    game_start(&game);
    playlog_gamer_info info = info_of(game.gamer);
    cr_expect(info.presence_mode == PLAYLOG_PRESENCE_NONE && info.presence_value == 0);
    cr_assert_eq(PLAYLOG_PRESENCE_MODE_COUNT, 60);
    for (int mode = 0; mode < PLAYLOG_PRESENCE_MODE_COUNT; mode++) {
        assert_ok(playlog_set_presence(game.client, game.gamer, (playlog_presence_mode)mode, -7));
        info = info_of(game.gamer);
        cr_expect((int)info.presence_mode == mode && info.presence_value == -7);
        game_note(&game, "%s|", info.presence_text);
    }
    assert_text(
        game_heard(&game),
        "|Single Player|Multiplayer|Local Co-Op|Local Versus|Online Co-Op|Online Versus|"
        "Versus Computer|Stage -7|Level -7|Co-Op: Stage -7|Co-Op: Level -7|Arcade Mode|"
        "Campaign Mode|Challenge Mode|Exploration Mode|Practice Mode|Puzzle Mode|Scenario Mode|"
        "Story Mode|Survival Mode|Tutorial Mode|Difficulty: Easy|Difficulty: Medium|"
        "Difficulty: Hard|Difficulty: Extreme|Score -7|Versus: Score -7|Winning|Losing|"
        "Score is Tied|Outnumbered|On a Roll|In Combat|Battling Boss|Time Attack|"
        "Trying For Record|Free Play|Wasting Time|Stuck on a Hard Bit|Nearly Finished|"
        "Looking For Games|Waiting For Players|Waiting In Lobby|Setting Up Match|"
        "Playing With Friends|At Menu|Starting Game|Paused|Game Over|Won the Game|"
        "Configuring Settings|Customizing Player|Editing Level|In Game Store|Watching Cutscene|"
        "Watching Credits|Playing Minigame|Found Secret|Cornflower Blue|");
    game_close(&game);
}

Test(gamers, an_unknown_presence_mode_is_kept_and_shows_nothing)
{
    game_start(&game);
    assert_ok(playlog_set_presence(game.client, game.gamer, (playlog_presence_mode)60, 3));
    playlog_gamer_info info = info_of(game.gamer);
    cr_expect_eq((int)info.presence_mode, 60);
    assert_text(info.presence_text, "");
    game_close(&game);
}
