#include "io/files/roster.h"
#include "tests/guide/player.h"
#include "tests/recovery/search.h"
#include "tests/replay/tool.h"

SANDBOXED_SUITE(guide_sign_in);

static struct game game;
static playlog_error error;

static void open_with_profiles(void)
{
    game_write(GAME_ROSTER, "{'version': 1, 'profiles': [{'gamertag': 'Ada'}, {'gamertag': 'Bo'}, "
                            "{'gamertag': 'Cy'}]}");
    game_open(&game);
}

Test(guide_sign_in, a_new_profile_gets_its_name_and_an_avatar_of_its_own)
{
    game_open(&game);
    assert_ok(playlog_show_sign_in(game.client, 1, false));
    strike(&game, "e");
    cr_expect(playlog_guide_wants_text(game.client));
    type_text(&game, " ");
    strike(&game, "e");
    assert_text(game_heard(&game), "");
    type_text(&game, "Zoë ");
    strike(&game, "e");
    assert_text(game_heard(&game), "in Zoe 41389747;");
    cr_expect(!playlog_guide_is_visible(game.client));
    struct avatar avatar = game.client->session.roster.profiles[0].avatar.own;
    game_close(&game);

    struct roster roster;
    assert_ok(roster_read(GAME_ROSTER, &roster, &error));
    cr_expect_str_eq(roster.profiles[0].name.text, "Zoë");
    cr_expect(avatar.origin == AVATAR_GIVEN &&
              avatar_equal(&roster.profiles[0].avatar.own, &avatar));
    cr_expect_eq(game_count_events(EVENT_guide_action), 2, "the name's letters are not recorded");
}

Test(guide_sign_in, each_pad_picks_in_its_own_pane_and_the_last_closes_it)
{
    open_with_profiles();
    assert_ok(playlog_show_sign_in(game.client, 2, false));
    strike_as(&game, 1, "DA");
    cr_expect(playlog_guide_is_visible(game.client));
    strike_as(&game, 0, "DA");
    assert_text(game_heard(&game), "in Bo;in Cy;");
    cr_expect_eq(playlog_player_gamer(game.client, 1), 1);
    cr_expect(!playlog_guide_is_visible(game.client));
    game_close(&game);
}

Test(guide_sign_in, the_keyboard_reaches_every_pane)
{
    open_with_profiles();
    assert_ok(playlog_show_sign_in(game.client, 4, false));
    strike(&game, "<eteq");
    assert_text(game_heard(&game), "in Ada;in Bo;");
    cr_expect(playlog_player_gamer(game.client, 3) == 1 &&
              playlog_player_gamer(game.client, 1) == 2);
    game_close(&game);
}

Test(guide_sign_in, taken_players_and_profiles_are_passed_over)
{
    open_with_profiles();
    game_sign_in(&game, "Ada");
    assert_ok(playlog_show_sign_in(game.client, 1, false));
    strike(&game, "^e");
    type_text(&game, "ADA");
    strike(&game, "eq^^e");
    assert_text(game_heard(&game), "in Ada;in Bo;");
    cr_expect_eq(playlog_player_gamer(game.client, 1), 2);
    game_close(&game);
}

Test(guide_sign_in, refusals_come_in_xnas_order)
{
    game_start(&game);
    assert_result(playlog_show_sign_in(game.client, 3, true), PLAYLOG_INVALID_ARGUMENT);
    assert_result(playlog_show_sign_in(game.client, 1, true), PLAYLOG_NOT_AVAILABLE);
    assert_result(playlog_show_page(game.client, 0, PLAYLOG_PAGE_FRIENDS), PLAYLOG_NOT_AVAILABLE);
    assert_result(playlog_show_page(game.client, 1, PLAYLOG_PAGE_HOME), PLAYLOG_SIGNED_OUT);
    assert_ok(playlog_show_sign_in(game.client, 4, false));
    assert_result(playlog_show_sign_in(game.client, 1, true), PLAYLOG_GUIDE_VISIBLE);
    assert_result(playlog_show_page(game.client, 0, PLAYLOG_PAGE_FRIENDS), PLAYLOG_GUIDE_VISIBLE);
    assert_result(playlog_show_page(game.client, 0, PLAYLOG_PAGE_MARKETPLACE),
                  PLAYLOG_NO_PRIVILEGE);
    assert_result(playlog_show_page(game.client, -1, PLAYLOG_PAGE_HOME), PLAYLOG_OUT_OF_RANGE);
    assert_result(playlog_show_page(game.client, 0, (playlog_guide_page)99), PLAYLOG_OUT_OF_RANGE);
    game_close(&game);
}

Test(guide_sign_in, forgetting_a_name_that_was_typed_leaves_none_of_it_nor_a_report)
{
    game_open(&game);
    strike(&game, "he");
    type_text(&game, "Quillon");
    strike(&game, "eh^evvvvve");
    await_report(&game);
    cr_assert_eq(screen_of(&game)->system.report, REPORT_SAVED);
    game_close(&game);
    tool_output("forget", "Quillon", "--yes", "--store", GAME_STORE);
    cr_expect_null(file_holding(GAME_STORE, "Quillon"));
    struct listing reports;
    assert_ok(directory_list(GAME_STORE "/" REPORTS_FOLDER, &reports, &error));
    cr_expect_eq(reports.names.count, 0);
    listing_free(&reports);
}

Test(guide_sign_in, a_password_that_follows_an_unfinished_name_is_not_held_to_its_rules)
{
    game_open(&game);
    strike(&game, "he");
    type_text(&game, "Quil");
    assert_ok(playlog_sign_in(game.client, 0, "Pell", NULL));
    begin_field(&game, "", true);
    type_text(&game, "7-up!");
    game_heard(&game);
    strike(&game, "e");
    assert_text(game_heard(&game), "answer -1 '7-up!';");
    game_close(&game);
}

static void pick_second_profile(void)
{
    assert_ok(playlog_show_sign_in(game.client, 1, false));
    strike(&game, "ve");
    cr_assert(!playlog_guide_is_visible(game.client));
}

Test(guide_sign_in, a_choice_replays_after_a_profile_above_it_is_forgotten)
{
    game_open(&game);
    game_sign_in(&game, "Quillon");
    game_sign_in(&game, "Pell");
    game_close(&game);
    game_open(&game);
    pick_second_profile();
    struct hex session = game.client->session_text;
    game_close(&game);
    tool_output("forget", "Quillon", "--yes", "--store", GAME_STORE);
    tool_output("bundle", session.text, "-o", "session.playlog", "--store", GAME_STORE);

    playlog_options options = game_options(&game);
    options.replay_file = "session.playlog";
    game_open_with(&game, options);
    pick_second_profile();
    assert_ok(playlog_close(game.client));
}

static void join_and_rename(void)
{
    strike(&game, "hve");
    type_text(&game, "أمل");
    strike(&game, "eh");
    strike(&game, "^evvvvvvesss");
    type_text(&game, "ada");
    strike(&game, "e");
    cr_expect(playlog_guide_wants_text(game.client), "another profile has that name");
    type_text(&game, "ş");
    strike(&game, "e");
    cr_expect_str_eq(playlog_profile_display_name(game.client, 1), "adaş");
}

Test(guide_sign_in, a_profile_is_renamed_in_settings_and_that_replays_in_the_game)
{
    game_write(GAME_ROSTER, "{'version': 1, 'profiles': [{'gamertag': 'Ada'}]}");
    game_open(&game);
    join_and_rename();
    assert_ok(playlog_save_bundle(game.client, "bug", 0));
    game_close(&game);

    playlog_options options = game_options(&game);
    options.replay_file = "bug";
    game_open_with(&game, options);
    join_and_rename();
    playlog_close(game.client);
}

Test(guide_sign_in, deleting_a_profile_asks_first)
{
    open_with_profiles();
    game_sign_in(&game, "Bo");
    strike(&game, "h^evvvvvvvve");
    cr_assert_eq(screen_of(&game)->system.place.page, PAGE_DELETE_PROFILE);
    strike(&game, "e");
    cr_expect_str_eq(playlog_profile_name(game.client, 1), "Bo");
    strike(&game, "eve");
    cr_expect_str_eq(playlog_profile_name(game.client, 1), "Cy");
    assert_text(game_heard(&game), "in Bo;out Bo;");
    cr_expect(!playlog_guide_is_visible(game.client));
    assert_ok(playlog_close(game.client));
}
