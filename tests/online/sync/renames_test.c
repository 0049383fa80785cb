/* One machine has the update that renames an achievement and a board, and the other has not. */
#include "tests/online/sync/machines.h"

SYNC_SUITE(sync_renames);

static void ship_old_version(void)
{
    game_write(GAME_CATALOG, "[{'key':'first','score':5},{'key':'second','score':10}]");
    game_write(GAME_BOARDS, "[{'key':'sum','keep':'sum'}]");
}

static void ship_update(void)
{
    game_write(GAME_CATALOG, "[{'key':'one','score':5,'formerKeys':['first']},"
                             " {'key':'two','score':10,'formerKeys':['second']}]");
    game_write(GAME_BOARDS, "[{'key':'total','keep':'sum','formerKeys':['sum']}]");
}

static int64_t served_score(void)
{
    return int_at(json_of(span_of(server_tool("profile", "Pell", "--json"))), "gamerScore");
}

Test(sync_renames, both_versions_share_one_award_and_one_board)
{
    ship_old_version();
    start(&away);
    award(&away, "first");
    rate(&away, "sum", 5);
    ship_update();
    admin("provision", GAME, "title");
    start(&home);
    cr_expect_eq(earned_at(&home, "one"), earned_at(&away, "first"));
    cr_expect_neq(earned_at(&home, "one"), 0);
    award(&home, "two");
    rate(&home, "total", 2);
    cr_expect_eq(rate(&away, "sum", 1).rating, 8);
    sync_now(&away);
    assert_text(game_earned(&away.game, away.game.gamer), "first;second;");
    assert_text(game_board(&away.game, "sum"), "1 Pell 8;");
    assert_text(served_ratings("total", "0"), "8");
    cr_expect_eq(served_score(), 15);
    player_close(&home);
    player_close(&away);
}

Test(sync_renames, what_waits_in_the_outbox_or_for_provisioning_counts_once)
{
    ship_old_version();
    start(&home);
    server_stop();
    cr_expect(award(&home, "first").queued);
    rate(&home, "sum", 5);
    player_close(&home);

    ship_update();
    start_remembered(&home);
    playlog_achievements *list = NULL;
    assert_ok(playlog_get_achievements(home.game.client, home.game.gamer, &list));
    cr_expect(list->items[0]->earned && !list->items[0]->earned_online);
    playlog_free(list);
    award(&home, "two");
    rate(&home, "total", 2);
    server_come_back();
    sync_now(&home);
    assert_text(game_earned(&home.game, home.game.gamer), "one;two;");
    cr_expect_eq(served_score(), 5);

    admin("provision", GAME, "title");
    sync_now(&home);
    assert_text(game_earned(&home.game, home.game.gamer), "one;two;");
    assert_text(served_ratings("total", "0"), "7");
    cr_expect_eq(served_score(), 15);
    player_close(&home);
}
