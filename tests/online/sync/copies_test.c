/* Backups and copies, of the server and of a player's store, lose nothing and double nothing. */
#include "tests/online/sync/machines.h"

#include <stdlib.h>

SYNC_SUITE(sync_copies);

static void queue_while_server_is_away(struct player *player)
{
    start(player);
    player_close(player);
    server_stop();
    start_remembered(player);
    rate(player, "sum", 100);
    rate(player, "sum", 20);
    drive(player, 6);
    cr_assert(rate(player, "sum", 3).queued);
    player_close(player);
    server_come_back();
}

Test(sync_copies, a_restored_server_gets_back_an_award_and_a_best_with_their_times)
{
    start(&home);
    rate(&home, "best", 10);
    rate(&home, "sum", 1);
    drive(&home, 2);
    sync_now(&home);
    back_up_server("backup");
    award(&home, "first");
    rate(&home, "best", 500);
    rate(&home, "sum", 2);
    drive(&home, 3);
    playlog_ticks earned = earned_at(&home, "first");
    player_close(&home);

    pass_time(3 * DAY);
    restore_server("backup");
    expect_text(served_ratings("best", "0"), "10");
    start(&home);
    cr_expect_eq(earned_at(&home, "first"), earned);
    cr_expect_eq(game_stat(&home.game, "laps"), 5);
    expect_text(served_ratings("best", "0"), "500");
    expect_text(served_ratings("sum", "0"), "3");
    player_close(&home);
    cr_expect_null(strstr(tool_output("log", "--store", player_store(&home)), "awardRevocation"));
    start(&away);
    cr_expect_eq(earned_at(&away, "first"), earned);
    player_close(&away);
}

Test(sync_copies, a_rating_that_a_restore_lost_ranks_in_its_season_however_late_it_comes_back)
{
    start(&home);
    rate(&home, "daily", 5);
    back_up_server("backup");
    pass_time(DAY);
    rate(&home, "daily", 70);
    player_close(&home);
    server_stop();
    pass_time(DAY);
    start_remembered(&home);
    cr_assert(rate(&home, "daily", 900).queued);
    player_close(&home);

    pass_time(20 * DAY);
    server_come_back();
    restore_server("backup");
    start(&home);
    player_close(&home);
    expect_text(served_ratings("daily", "22"), "5");
    expect_text(served_ratings("daily", "21"), "70");
    expect_text(served_ratings("daily", "20"), "");
}

Test(sync_copies, a_game_that_runs_through_the_restore_sends_the_lost_facts_before_new_ones)
{
    start(&home);
    back_up_server("backup");
    rate(&home, "sum", 100);
    restore_server("backup");
    rate(&home, "sum", 20);
    sync_now(&home);
    expect_text(served_ratings("sum", "0"), "120");
    player_close(&home);
}

Test(sync_copies, an_award_survives_a_restore_although_its_own_machine_never_comes_back)
{
    back_up_server("backup");
    start(&home);
    award(&home, "first");
    playlog_ticks earned = earned_at(&home, "first");
    player_close(&home);
    start(&away);
    player_close(&away);
    pass_time(DAY);
    restore_server("backup");
    start(&away);
    cr_expect_eq(earned_at(&away, "first"), earned);
    assert_contains(server_tool("profile", "Pell", "--json"), "\"gamerScore\":5");
    player_close(&away);
}

Test(sync_copies, a_copy_that_runs_two_days_after_the_original_adds_nothing)
{
    queue_while_server_is_away(&home);
    copy_save(&home, &away);
    start(&home);
    player_close(&home);
    expect_text(served_ratings("sum", "0"), "123");
    pass_time(2 * DAY);
    server_come_back();
    start(&away);
    expect_text(served_ratings("sum", "0"), "123");
    cr_expect_eq(game_stat(&away.game, "laps"), 6);
    cr_expect_eq(earned_at(&away, "laps"), 0);
    cr_expect_eq(rate(&away, "sum", 1000).rating, 1123);
    player_close(&away);
}

Test(sync_copies, a_merged_store_brings_back_what_a_restored_server_lost_of_either_copy)
{
    start(&home);
    rate(&home, "sum", 1);
    player_close(&home);
    copy_save(&home, &away);
    back_up_server("backup");
    start(&away);
    rate(&away, "sum", 20);
    drive(&away, 2);
    player_close(&away);
    restore_server("backup");
    start(&home);
    rate(&home, "sum", 300);
    drive(&home, 3);
    player_close(&home);

    tool_output("merge", player_store(&away), "--store", player_store(&home));
    start(&home);
    expect_text(served_ratings("sum", "0"), "321");
    cr_expect_eq(game_stat(&home.game, "laps"), 5);
    player_close(&home);
}

/* Pell is forgotten on one machine, and then plays on the other while the server is away. */
static void play_on_after_erasure(void)
{
    start(&home);
    rate(&home, "sum", 1);
    drive(&home, 2);
    player_close(&home);
    copy_save(&home, &away);
    tool_output("forget", "Pell", "--yes", "--store", player_store(&away));
    pass_time(DAY);
    start(&home);
    rate(&home, "sum", 20);
    server_stop();
    cr_assert(rate(&home, "sum", 300).queued);
    award(&home, "first");
    drive(&home, 3);
    player_close(&home);
    server_come_back();
}

static const char *merge_into(const struct player *ours, const struct player *theirs)
{
    return tool_output("merge", player_store(theirs), "--store", player_store(ours));
}

static void expect_all_counted_once(struct player *player)
{
    start(player);
    expect_text(served_ratings("sum", "0"), "321");
    cr_expect_eq(game_stat(&player->game, "laps"), 5);
    cr_expect_neq(earned_at(player, "first"), 0);
    player_close(player);
    tool_output("verify", "--store", player_store(player));
}

Test(sync_copies, an_erasure_that_a_merge_brings_leaves_what_was_earned_after_it)
{
    play_on_after_erasure();
    const char *output = merge_into(&home, &away);
    assert_contains(output, "1 gamer whom that copy had forgotten");
    assert_contains(output, "what 1 gamer earned after");
    expect_all_counted_once(&home);
    merge_into(&away, &home);
    cr_expect_null(strstr(merge_into(&home, &away), "forgotten"));
    expect_all_counted_once(&away);
}

Test(sync_copies, a_merge_brings_what_was_earned_after_an_erasure)
{
    play_on_after_erasure();
    assert_contains(merge_into(&away, &home), "what 1 gamer earned after");
    expect_all_counted_once(&away);
    merge_into(&home, &away);
    cr_expect_null(strstr(merge_into(&away, &home), "forgotten"));
    expect_all_counted_once(&home);
}

Test(sync_copies, a_merged_store_notices_a_restore_although_the_other_copy_has_synced_first)
{
    start(&home);
    player_close(&home);
    copy_save(&home, &away);
    back_up_server("backup");
    start(&home);
    rate(&home, "sum", 1);
    player_close(&home);
    start(&away);
    rate(&away, "sum", 20);
    player_close(&away);
    tool_output("merge", player_store(&away), "--store", player_store(&home));
    start(&home);
    player_close(&home);

    restore_server("backup");
    start(&away);
    player_close(&away);
    start(&home);
    expect_text(served_ratings("sum", "0"), "21");
    player_close(&home);
}

Test(sync_copies, a_total_that_no_store_can_bring_back_starts_again_on_every_machine)
{
    back_up_server("backup");
    start(&home);
    drive(&home, 6);
    player_close(&home);
    start(&away);
    cr_expect_eq(game_stat(&away.game, "laps"), 6);
    player_close(&away);
    restore_server("backup");
    start(&away);
    drive(&away, 1);
    sync_now(&away);
    cr_expect_eq(game_stat(&away.game, "laps"), 1);
    player_close(&away);
    start(&home);
    cr_expect_eq(game_stat(&home.game, "laps"), 7);
    player_close(&home);
}

Test(sync_copies, an_erased_account_is_not_brought_back_by_its_games)
{
    start(&home);
    rate(&home, "sum", 5);
    drive(&home, 3);
    player_close(&home);
    server_tool("forget", "Pell", "--yes");
    add_account("Pell");
    start(&home);
    expect_text(served_ratings("sum", "0"), "");
    cr_expect_eq(game_stat(&home.game, "laps"), 0);
    player_close(&home);
}
