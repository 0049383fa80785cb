/* Games bring a server back up to date after `playlog restore` and `playlog salvage`. */
#include "tests/online/sync/machines.h"
#include "tests/recovery/search.h"

#include <stdio.h>

SYNC_SUITE(sync_recovery);

static void restore_with_tool(void)
{
    server_stop();
    tool_output("restore", "backup", "--store", DATABASE);
    server_come_back();
}

Test(sync_recovery, a_game_whose_account_is_newer_than_the_backup_gets_back_in_with_all_it_earned)
{
    server_tool("forget", "Pell", "--yes");
    back_up_server("backup");
    add_account("Pell");
    start(&home);
    rate(&home, "daily", 70);
    drive(&home, 3);
    player_close(&home);

    pass_time(5 * TICKS_PER_DAY);
    restore_with_tool();
    start_remembered(&home);
    sync_now(&home);
    expect_text(served_ratings("daily", "5"), "70");
    cr_expect_eq(game_stat(&home.game, "laps"), 3);
    player_close(&home);
}

Test(sync_recovery, a_lost_account_that_is_made_again_with_its_id_gets_its_progress_back)
{
    server_tool("forget", "Pell", "--yes");
    back_up_server("backup");
    const char *id = admin_fed(PLAYER_PASSWORD "\n", "user", "Pell", "Pell");
    start(&home);
    rate(&home, "sum", 3);
    drive(&home, 3);
    player_close(&home);

    restore_server("backup");
    admin_refused("INVALID_ARGUMENT", PLAYER_PASSWORD, "recreate-user", "Pell", "Pell", "f00");
    expect_text(admin_fed(PLAYER_PASSWORD, "recreate-user", "Pell", "Pell", id), id);
    admin_refused("CONFLICT", PLAYER_PASSWORD, "recreate-user", "Twin", "Twin", id);
    start(&home);
    sync_now(&home);
    expect_text(served_ratings("sum", "0"), "3");
    cr_expect_eq(game_stat(&home.game, "laps"), 3);
    player_close(&home);

    server_tool("forget", "Pell", "--yes");
    cr_expect_null(file_holding(DATABASE, id));
}

Test(sync_recovery, what_was_revoked_does_not_come_back_after_a_restore)
{
    back_up_server("backup");
    start(&home);
    award(&home, "first");
    rate(&home, "best", 10);
    rate(&home, "best", 9999);
    player_close(&home);
    const struct json *audit = json_of(span_of(server_tool("audit", "--board", "best", "--json")));
    server_tool("revoke", "--position", sorted_at(audit, "ratings.1.position"), "--reason", "no");
    server_tool("revoke", "Pell", "first", "--reason", "no");

    restore_with_tool();
    start_remembered(&home);
    sync_now(&home);
    expect_text(served_ratings("best", "0"), "10");
    cr_expect_eq(earned_at(&home, "first"), 0);
    player_close(&home);
}

/* The column marks the rating's commit, so that it can be damaged. */
static void rate_marked(int64_t rating, const char *mark)
{
    playlog_column column = {"Mark", PLAYLOG_COLUMN_STRING, .data = mark};
    assert_ok(playlog_rate(home.game.client, home.game.gamer,
                           &(playlog_rating){"sum", 0, rating, &column, 1}));
}

static void salvage_without(const char *mark)
{
    server_stop();
    spoil_every_copy_of(mark);
    cr_assert_gt(int_at(tool_json("salvage", "--store", DATABASE, "-o", "saved"), "lost"), 0);
    directory_remove_tree(DATABASE);
    cr_assert_eq(rename("saved", DATABASE), 0);
    server_come_back();
}

Test(sync_recovery, a_restore_over_a_damaged_store_gets_back_only_what_neither_has)
{
    start(&home);
    rate_marked(1, "before the backup");
    back_up_server("backup");
    rate(&home, "sum", 20);
    rate_marked(300, "after the backup");
    rate(&home, "sum", 4000);
    drive(&home, 3);
    player_close(&home);

    server_stop();
    spoil_every_copy_of("before the backup");
    spoil_every_copy_of("after the backup");
    tool_output("restore", "backup", "--store", DATABASE);
    server_come_back();
    expect_text(served_ratings("sum", "0"), "4021");
    start(&home);
    sync_now(&home);
    expect_text(served_ratings("sum", "0"), "4321");
    cr_expect_eq(game_stat(&home.game, "laps"), 3);
    player_close(&home);
}

Test(sync_recovery, ratings_that_a_salvage_lost_come_back_and_the_others_count_once)
{
    start(&home);
    rate(&home, "sum", 1);
    rate_marked(20, "in the middle of a run");
    rate(&home, "sum", 300);
    drive(&home, 3);
    sync_now(&home);
    rate_marked(4000, "at the end of a run");
    player_close(&home);
    start(&home);
    rate(&home, "sum", 50000);
    player_close(&home);

    salvage_without("in the middle of a run");
    expect_text(served_ratings("sum", "0"), "54301");
    salvage_without("at the end of a run");
    expect_text(served_ratings("sum", "0"), "50301");
    start(&home);
    expect_text(served_ratings("sum", "0"), "54321");
    cr_expect_eq(game_stat(&home.game, "laps"), 3);
    cr_expect_eq(rate(&home, "sum", 600000).rating, 654321);
    player_close(&home);
    leave_salvaged_store();
}
