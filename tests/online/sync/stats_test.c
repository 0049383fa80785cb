/* Stats follow the account, and rules are judged on the total. */
#include "tests/online/sync/machines.h"

#include <stdlib.h>

SYNC_SUITE(sync_stats);

static int64_t served_score(void)
{
    return int_at(json_of(span_of(server_tool("profile", "Pell", "--json"))), "gamerScore");
}

static void report(struct player *player, playlog_stat_kind kind, int64_t value)
{
    assert_ok(playlog_report_stat(player->game.client, player->game.gamer, "level", kind, value));
    assert_ok(playlog_flush(player->game.client));
}

Test(sync_stats, six_laps_on_each_of_two_machines_earn_the_award_for_ten)
{
    start(&home);
    start(&away);
    drive(&home, 6);
    player_settle(&home);
    cr_expect_eq(served_score(), 0);
    drive(&away, 6);
    game_await(&away.game, "Pell laps;");
    cr_expect_eq(earned_at(&home, "laps"), earned_at(&away, "laps"));
    expect_near(earned_at(&home, "laps"), true_time());
    cr_expect(game_stat(&home.game, "laps") == 12 && game_stat(&away.game, "laps") == 12);
    cr_expect_eq(served_score(), 20);
    player_close(&home);
    player_close(&away);
}

Test(sync_stats, a_machine_that_knows_the_total_unlocks_at_once_without_the_server)
{
    start(&home);
    drive(&home, 6);
    player_close(&home);
    start(&away);
    server_stop();
    drive(&away, 4);
    game_await(&away.game, "rule Pell laps;");
    cr_expect_eq(game_stat(&away.game, "laps"), 10);
    server_come_back();
    sync_now(&away);
    cr_expect(game_stat(&away.game, "laps") == 10 && served_score() == 20);
    player_close(&away);
}

Test(sync_stats, what_was_earned_just_before_a_sign_out_reaches_the_server)
{
    start(&home);
    assert_ok(playlog_report_stat(home.game.client, home.game.gamer, "laps", PLAYLOG_STAT_SUM, 7));
    assert_ok(playlog_begin_award(home.game.client, home.game.gamer, "first", NULL, NULL, NULL));
    assert_ok(playlog_sign_out(home.game.client, home.game.gamer));
    player_close(&home);
    start(&away);
    cr_expect_eq(game_stat(&away.game, "laps"), 7);
    assert_text(game_earned(&away.game, away.game.gamer), "first;");
    player_close(&away);
    start(&home);
    cr_expect_eq(game_stat(&home.game, "laps"), 7);
    player_close(&home);
}

Test(sync_stats, an_achievement_that_is_shipped_before_it_is_provisioned_is_earned)
{
    game_write(GAME_CATALOG,
               "[{'key':'five','name':'Five','score':7,'stat':'laps','threshold':5}]");
    start(&home);
    drive(&home, 8);
    game_await(&home.game, "problem UNKNOWN_ACHIEVEMENT;");
    playlog_ticks earned = earned_at(&home, "five");
    cr_expect(earned != 0 && served_score() == 0);

    pass_time(HOUR / 2);
    admin("provision", GAME, "title");
    cr_expect_eq(served_score(), 7);
    drive(&home, 105);
    sync_now(&home);
    cr_expect(earned_at(&home, "five") == earned && game_stat(&home.game, "laps") == 113);
    player_close(&home);
}

Test(sync_stats, a_rule_that_only_the_server_has_is_judged_on_earlier_reports)
{
    start(&home);
    drive(&home, 3);
    player_settle(&home);
    game_write("update/GamerServices/Achievements.json",
               "[{'key':'three','name':'Three','score':3,'stat':'laps','threshold':3}]");
    admin("provision", GAME, "update");
    sync_now(&home);
    cr_expect_eq(served_score(), 3);
    player_close(&home);
}

Test(sync_stats, after_a_reset_the_threshold_can_be_met_again)
{
    start(&home);
    drive(&home, 10);
    report(&home, PLAYLOG_STAT_MAX, 4);
    sync_now(&home);
    admin("reset-earned", GAME);
    cr_expect_eq(earned_at(&home, "laps"), 0);
    cr_expect(game_stat(&home.game, "laps") == 0 && game_stat(&home.game, "level") == 4);
    game_heard(&home.game);
    drive(&home, 10);
    game_await(&home.game, "rule Pell laps;");
    sync_now(&home);
    cr_expect_eq(served_score(), 20);
    player_close(&home);
}

Test(sync_stats, an_award_made_before_the_game_has_heard_of_a_reset_counts)
{
    start(&home);
    award(&home, "first");
    award(&home, "second");
    player_close(&home);
    admin("reset-earned", GAME);
    server_stop();
    start_remembered(&home);
    award(&home, "first");
    player_close(&home);
    server_come_back();
    start(&home);
    sync_now(&home);
    assert_text(game_earned(&home.game, home.game.gamer), "first;");
    cr_expect_eq(served_score(), 5);
    player_close(&home);
}

Test(sync_stats, a_game_that_plays_on_through_a_reset_keeps_only_what_it_earns_after_it)
{
    start(&home);
    award(&home, "first");
    award(&home, "second");
    drive(&home, 9);
    sync_now(&home);
    admin("reset-earned", GAME);
    award(&home, "first");
    drive(&home, 1);
    sync_now(&home);
    sync_now(&home);
    assert_text(game_earned(&home.game, home.game.gamer), "first;");
    cr_expect_eq(game_stat(&home.game, "laps"), 1);
    cr_expect_eq(served_score(), 5);
    player_close(&home);
}

Test(sync_stats, a_reset_takes_what_was_earned_before_it_however_late_that_arrives)
{
    start(&home);
    player_close(&home);
    server_stop();
    start_remembered(&home);
    award(&home, "first");
    drive(&home, 10);
    report(&home, PLAYLOG_STAT_MAX, 4);
    player_close(&home);
    server_come_back();
    pass_time(HOUR);
    admin("reset-earned", GAME);
    start(&home);
    sync_now(&home);
    assert_text(game_earned(&home.game, home.game.gamer), "");
    cr_expect(game_stat(&home.game, "laps") == 0 && game_stat(&home.game, "level") == 4);
    cr_expect_eq(served_score(), 0);
    player_close(&home);
}

Test(sync_stats, a_revoked_award_stays_revoked_although_its_rule_is_met)
{
    start(&home);
    drive(&home, 10);
    sync_now(&home);
    server_tool("revoke", "Pell", "laps", "--reason", "a test");
    drive(&home, 10);
    cr_expect_eq(earned_at(&home, "laps"), 0);
    start(&away);
    cr_expect_null(strstr(away.game.heard, "Pell laps;"));
    cr_expect(earned_at(&away, "laps") == 0 && served_score() == 0);
    server_tool("revoke", "Pell", "laps", "--reason", "a test", "--undo");
    cr_expect(earned_at(&home, "laps") != 0 && earned_at(&away, "laps") != 0);
    player_close(&home);
    player_close(&away);
}

Test(sync_stats, a_stat_is_what_was_set_last_and_not_what_came_last)
{
    start(&home);
    player_close(&home);
    server_stop();
    start_remembered(&home);
    report(&home, PLAYLOG_STAT_LATEST, 3);
    player_close(&home);
    server_come_back();
    pass_time(HOUR);
    start(&away);
    report(&away, PLAYLOG_STAT_LATEST, 5);
    player_close(&away);
    start(&home);
    cr_expect_eq(game_stat(&home.game, "level"), 5);
    player_close(&home);
}

Test(sync_stats, a_late_report_of_a_former_kind_leaves_an_average_as_it_is)
{
    start(&home);
    player_close(&home);
    server_stop();
    start_remembered(&home);
    report(&home, PLAYLOG_STAT_LATEST, 70);
    player_close(&home);
    server_come_back();
    pass_time(HOUR);
    start(&away);
    assert_ok(playlog_report_average(away.game.client, away.game.gamer, "level", 900, 10));
    sync_now(&away);
    start(&home);
    sync_now(&home);
    cr_expect_eq(game_stat(&home.game, "level"), 90);
    report(&home, PLAYLOG_STAT_AVERAGE, 2);
    sync_now(&home);
    cr_expect_eq(game_stat(&home.game, "level"), 82);

    pass_time(HOUR / 60);
    report(&away, PLAYLOG_STAT_SUM, 1);
    sync_now(&away);
    cr_expect_eq(game_stat(&away.game, "level"), 83);
    player_close(&home);
    player_close(&away);
}

Test(sync_stats, more_awards_and_stats_than_one_page_holds_reach_a_new_machine)
{
    enum {
        STATS = 700,
        AWARDS = 150
    };
    game_write(GAME_CATALOG,
               text("[%s]", repeated("{'key':'a#','name':'A','score':1,'stat':'s#','threshold':1}",
                                     ",", AWARDS)));
    admin("provision", GAME, "title");
    start(&home);
    for (int i = 0; i < STATS; i++)
        assert_ok(playlog_report_stat(home.game.client, home.game.gamer, text("s%d", i),
                                      PLAYLOG_STAT_SUM, i + 1));
    sync_now(&home);
    player_close(&home);
    cr_expect_eq(served_score(), AWARDS);

    start(&away);
    for (int i = 0; i < STATS; i++)
        cr_assert_eq(game_stat(&away.game, text("s%d", i)), i + 1);
    player_close(&away);
    cr_expect_eq(int_at(tool_json("profile", "Pell", "--store", player_store(&away)), "gamerScore"),
                 AWARDS);
}

static void run(struct player *player, double laps, double hours)
{
    playlog_client *client = player->game.client;
    assert_ok(playlog_report_real_stat(client, player->game.gamer, "laps", PLAYLOG_STAT_SUM, laps));
    assert_ok(playlog_report_average(client, player->game.gamer, "pace", laps, hours));
    assert_ok(playlog_flush(client));
}

Test(sync_stats, fractions_and_averages_add_up_over_machines_and_outages)
{
    start(&home);
    start(&away);
    run(&home, 3.3, 0.5);
    sync_now(&home);
    server_stop();
    run(&away, 6.7, 0.3);
    player_close(&away);
    server_come_back();
    start(&away);
    sync_now(&away);
    sync_now(&home);
    cr_expect(game_real_stat(&home.game, "laps") == 10 && served_score() == 20);
    cr_expect_eq(game_real_stat(&home.game, "pace"), 12.5);
    cr_expect_eq(game_real_stat(&away.game, "pace"), 12.5);
    assert_contains(server_tool("stats", "Pell"), "average   12.5");
    player_close(&home);
    player_close(&away);
}
