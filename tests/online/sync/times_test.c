/* A fact counts by when it was earned, whenever it arrives and whatever the machine's clock says.
 */
#include "engine/client/client.h"
#include "io/system.h"
#include "tests/online/sync/machines.h"

#include <stdlib.h>

SYNC_SUITE(sync_times);

/* Returns when it earned the award "first", and 70 on the board, in a boot of their own. */
static playlog_ticks earn_during_outage(struct player *player, const char *board,
                                        playlog_ticks clock_error)
{
    start(player);
    player_close(player);
    server_stop();
    pass_time(HOUR);
    reboot(player);
    set_clock_error(player, clock_error);
    start_remembered(player);
    playlog_ticks earned = true_time();
    award(player, "first");
    cr_assert(rate(player, board, 70).queued);
    player_close(player);
    reboot(player);
    server_come_back();
    return earned;
}

static void expect_yesterdays(playlog_ticks earned)
{
    pass_time(DAY);
    start(&home);
    expect_near(earned_at(&home, "first"), earned);
    assert_text(game_board(&home.game, "daily"), "");
    expect_text(served_ratings("daily", "1"), "70");
    player_close(&home);
}

Test(sync_times, what_was_earned_in_an_outage_has_its_own_time_and_season)
{
    expect_yesterdays(earn_during_outage(&home, "daily", 0));
}

Test(sync_times, a_clock_that_is_years_behind_is_corrected)
{
    expect_yesterdays(earn_during_outage(&home, "daily", -9000 * DAY));
}

Test(sync_times, a_clock_that_is_ahead_is_corrected)
{
    expect_yesterdays(earn_during_outage(&home, "daily", 3 * DAY));
}

Test(sync_times, a_clock_that_goes_wrong_only_afterwards_changes_nothing)
{
    playlog_ticks earned = earn_during_outage(&home, "daily", 0);
    set_clock_error(&home, 400 * DAY);
    expect_yesterdays(earned);
}

Test(sync_times, nothing_is_dated_in_the_future_by_a_clock_that_has_been_put_right_since)
{
    earn_during_outage(&home, "daily", 400 * DAY);
    set_clock_error(&home, 0);
    start(&home);
    cr_expect_leq(earned_at(&home, "first"), true_time());
    assert_text(game_board(&home.game, "daily"), "1 Pell 70;");
    player_close(&home);
}

Test(sync_times, a_fact_with_an_impossible_time_misdates_none_after_it)
{
    start(&home);
    player_close(&home);
    server_stop();
    reboot(&home);
    set_clock_error(&home, 400 * DAY);
    start_remembered(&home);
    drive(&home, 1);
    player_close(&home);
    pass_time(HOUR);
    reboot(&home);
    set_clock_error(&home, 0);
    start_remembered(&home);
    playlog_ticks earned = true_time();
    award(&home, "first");
    rate(&home, "daily", 70);
    player_close(&home);
    reboot(&home);
    server_come_back();
    expect_yesterdays(earned);
}

Test(sync_times, a_rating_ranks_although_a_clock_that_had_lost_its_time_was_set_before_it_went)
{
    start(&home);
    player_close(&home);
    server_stop();
    pass_time(5 * DAY);
    reboot(&home);
    set_clock_error(&home, -9000 * DAY);
    start_remembered(&home);
    rate(&home, "daily", 70);
    player_close(&home);
    reboot(&home);
    set_clock_error(&home, 0);
    server_come_back();
    start(&home);
    assert_text(game_board(&home.game, "daily"), "1 Pell 70;");
    player_close(&home);
}

/* Either clock puts the facts between the two syncs, so only the time since the boot can tell. */
Test(sync_times, a_clock_that_is_set_while_facts_wait_misdates_none_before_or_after)
{
    start(&home);
    server_stop();
    pass_time(5 * HOUR);
    playlog_ticks first = true_time();
    award(&home, "first");
    set_clock_error(&home, 3 * HOUR);
    pass_time(HOUR);
    playlog_ticks second = true_time();
    award(&home, "second");
    set_clock_error(&home, -2 * HOUR);
    rate(&home, "daily", 70);
    player_close(&home);
    set_clock_error(&home, HOUR);
    server_come_back();
    expect_yesterdays(first);
    start(&away);
    expect_near(earned_at(&away, "second"), second);
    player_close(&away);
}

Test(sync_times, a_clock_that_is_put_right_in_a_boot_that_began_offline_misdates_nothing)
{
    start(&home);
    player_close(&home);
    server_stop();
    pass_time(HOUR);
    reboot(&home);
    set_clock_error(&home, -9000 * DAY);
    start_remembered(&home);
    playlog_ticks earned = true_time();
    award(&home, "first");
    rate(&home, "daily", 70);
    player_close(&home);
    set_clock_error(&home, 0);
    server_come_back();
    expect_yesterdays(earned);
}

static playlog_ticks earn_away_by_a_slow_clock(void)
{
    set_clock_error(&away, -3 * HOUR);
    return earn_during_outage(&away, "daily", -3 * HOUR);
}

Test(sync_times, facts_that_move_to_a_machine_with_another_clock_keep_their_times)
{
    playlog_ticks earned = earn_away_by_a_slow_clock();
    set_clock_error(&home, -5 * HOUR);
    copy_save(&away, &home);
    expect_yesterdays(earned);
}

Test(sync_times, a_merge_of_stores_whose_clocks_differed_shifts_no_time)
{
    playlog_ticks earned = earn_away_by_a_slow_clock();
    pass_time(HOUR);
    set_clock_error(&home, -6 * HOUR);
    start(&home);
    rate(&home, "best", 1);
    player_close(&home);
    tool_output("merge", player_store(&away), "--store", player_store(&home));
    expect_yesterdays(earned);
}

Test(sync_times, an_award_that_both_copies_earned_before_a_merge_has_the_earlier_time)
{
    set_clock_error(&home, -6 * HOUR);
    start(&home);
    player_close(&home);
    playlog_ticks earned = earn_during_outage(&away, "daily", 0);
    server_stop();
    pass_time(HOUR);
    start_remembered(&home);
    award(&home, "first");
    player_close(&home);
    server_come_back();
    tool_output("merge", player_store(&away), "--store", player_store(&home));
    expect_yesterdays(earned);
}

/* The other machine's store has a later award from the server, under an earlier stamp. */
static playlog_ticks earn_before_a_slow_machine_does(void)
{
    playlog_ticks earned = earn_during_outage(&away, "daily", 0);
    pass_time(HOUR);
    set_clock_error(&home, -6 * HOUR);
    start(&home);
    award(&home, "first");
    player_close(&home);
    directory_remove_tree(player_store(&home));
    start(&home);
    player_close(&home);
    return earned;
}

Test(sync_times, an_unsent_award_beats_a_later_one_that_a_merged_copy_had_from_the_server)
{
    playlog_ticks earned = earn_before_a_slow_machine_does();
    tool_output("merge", player_store(&home), "--store", player_store(&away));
    start(&away);
    player_close(&away);
    expect_yesterdays(earned);
}

Test(sync_times, an_unsent_award_that_is_merged_in_beats_a_later_one_from_the_server)
{
    playlog_ticks earned = earn_before_a_slow_machine_does();
    tool_output("merge", player_store(&away), "--store", player_store(&home));
    start(&home);
    player_close(&home);
    expect_yesterdays(earned);
}

Test(sync_times, the_systems_own_clock_is_recorded_with_its_boot)
{
#ifdef _WIN32
    struct buffer ids = {0};
    if (!machine_identify(&ids, &ids)) cr_skip_test("Wine does not count its boots");
    buffer_free(&ids);
#endif
    playlog_options options = player_options(&home);
    options.clock = NULL;
    options.flags |= PLAYLOG_NO_AUTO_SIGN_IN;
    struct clock_source sources[2];
    for (int run = 0; run < 2; run++) {
        struct game *game = &home.game;
        game_open_with(game, options);
        assert_ok(playlog_sign_in_account(game->client, 0, "Pell", PLAYER_PASSWORD, &game->gamer));
        player_settle(&home);
        const struct session *session = &game->client->session;
        sources[run] = session_clocks_get(&session->stored.outbox.clocks, &session->id);
        player_close(&home);
    }
    cr_expect_neq(sources[0].machine, 0);
    cr_expect(is_same_source(sources[0], sources[1]));
    expect_near(sources[0].start + clock_uptime(), clock_now());
}

Test(sync_times, a_closed_season_takes_no_rating_after_two_days_but_the_history_does)
{
    playlog_ticks earned = earn_during_outage(&home, "daily", 0);
    pass_time(2 * DAY + 12 * HOUR);
    start(&home);
    assert_contains(home.game.problem.message, "too late to rank");
    expect_near(earned_at(&home, "first"), earned);
    player_close(&home);
    for (const char *const *ago = WORDS("0", "1", "2", "3"); *ago; ago++)
        expect_text(served_ratings("daily", *ago), "");

    game_write(GAME_BOARDS, "[{'key':'daily','keep':'best'}]");
    admin("provision", GAME, "title");
    expect_text(served_ratings("daily", "0"), "70");
}

Test(sync_times, the_operator_sets_how_long_a_closed_season_takes_ratings)
{
    earn_during_outage(&home, "daily", 0);
    server_start_with("--port", text("%u", server.port), "--late-rating-hours", "100");
    pass_time(4 * DAY);
    start(&home);
    player_close(&home);
    expect_text(served_ratings("daily", "4"), "70");
}

Test(sync_times,
     an_older_rating_that_comes_later_replaces_nothing_but_an_award_keeps_its_first_time)
{
    playlog_ticks earned = earn_during_outage(&home, "latest", 0);
    pass_time(HOUR);
    start(&away);
    award(&away, "first");
    rate(&away, "latest", 5);
    start(&home);
    assert_text(game_board(&home.game, "latest"), "1 Pell 5;");
    expect_near(earned_at(&away, "first"), earned);
    cr_expect(rate(&home, "latest", 6).changed);
    player_close(&home);
    player_close(&away);
}

Test(sync_times, a_clock_that_is_set_back_a_little_does_not_cost_the_next_rating)
{
    start(&home);
    rate(&home, "latest", 1);
    set_clock_error(&home, -5 * PLAYLOG_TICKS_PER_SECOND);
    cr_expect_eq(rate(&home, "latest", 2).rating, 2);
    player_close(&home);
}

Test(sync_times, a_recent_row_lasts_a_week_from_when_it_was_earned)
{
    earn_during_outage(&home, "BestScoreRecent", 0);
    pass_time(5 * DAY);
    struct player ivo = {.machine = "ivo"};
    player_start(&ivo, "Ivo");
    rate(&ivo, "BestScoreRecent", 1);
    player_close(&ivo);
    start(&home);
    assert_text(game_board(&home.game, "BestScoreRecent"), "1 Pell 70;2 Ivo 1;");
    pass_time(2 * DAY + HOUR);
    assert_text(game_board(&home.game, "BestScoreRecent"), "1 Ivo 1;");
    player_close(&home);
}
