/* A server's boards answer, and are corrected, as a game's own are. */
#include "engine/client/client.h"
#include "tests/online/support/proxied.h"
#include "tests/online/sync/machines.h"

SYNC_SUITE(sync_boards);

static const char *board(const char *key)
{
    return game_board(&home.game, key);
}

Test(sync_boards, a_completion_says_what_the_board_holds)
{
    start(&home);
    playlog_completion first = rate(&home, "time", 1000);
    playlog_completion worse = rate(&home, "time", 9000);
    cr_expect(first.changed && first.rating == 1000);
    cr_expect(!worse.changed && !worse.queued && worse.rating == 1000);
    cr_expect(!rate(&home, "time", 1000).changed);
    rate(&home, "sum", INT64_MAX - 5);
    cr_expect_eq(rate(&home, "sum", 5).rating, INT64_MAX);
    assert_result(
        playlog_rate(home.game.client, home.game.gamer, &(playlog_rating){"sum", .rating = 1}),
        PLAYLOG_OVERFLOW);
    player_close(&home);
}

Test(sync_boards, a_rating_in_every_frame_for_three_minutes_arrives_and_uses_nothing_up)
{
    enum {
        FRAMES = 3 * 60 * 60
    };
    server_start_with("--port", text("%u", server.port), "--request-ids-per-account", "50");
    start(&home);
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(playlog_begin_rate(home.game.client, home.game.gamer,
                                     &(playlog_rating){"sum", .rating = 1}, NULL, NULL, NULL));
        playlog_update(home.game.client);
    }
    cr_expect(award(&home, "first").changed);
    assert_text(board("sum"), text("1 Pell %d;", FRAMES));
    assert_ok(playlog_act(home.game.client, home.game.gamer, PLAYLOG_ADD_FRIEND, "Ivo"));
    start(&away);
    player_close(&away);
    player_close(&home);
}

Test(sync_boards, a_rating_is_one_request_and_a_backlog_is_few)
{
    enum {
        BACKLOG = 5000
    };
    struct proxy *proxy = open_behind_proxy(&home, "1");
    player_settle(&home);
    uint32_t before = proxy_count(proxy, "playlog.sync");
    rate(&home, "sum", 1);
    player_settle(&home);
    cr_expect_eq(proxy_count(proxy, "playlog.sync"), before + 1);
    cr_expect_eq(proxy_count(proxy, CNA_BEGIN), 0);

    for (int i = 0; i < BACKLOG; i++)
        assert_ok(playlog_begin_rate(home.game.client, home.game.gamer,
                                     &(playlog_rating){"sum", .rating = 1}, NULL, NULL, NULL));
    sync_now(&home);
    cr_expect_lt(proxy_count(proxy, "playlog.sync"), 20);
    assert_text(board("sum"), text("1 Pell %d;", BACKLOG + 1));
    player_close(&home);
    proxy_stop(proxy);
}

Test(sync_boards, past_its_facts_for_the_day_an_account_waits_and_is_told)
{
    server_start_with("--port", text("%u", server.port), "--facts-per-account", "2");
    start(&home);
    rate(&home, "sum", 1);
    cr_expect(rate(&home, "sum", 2).queued);
    game_await(&home.game, "problem RATE_LIMITED;");
    assert_contains(home.game.problem.message, "still waits to be sent");
    pass_time(DAY);
    sync_now(&home);
    assert_text(board("sum"), "1 Pell 3;");
    player_close(&home);
}

Test(sync_boards, one_of_twenty_wins_is_revoked_and_later_wins_count)
{
    start(&home);
    for (int i = 0; i < 20; i++)
        rate(&home, "sum", 1);
    const struct json *audit = json_of(span_of(server_tool("audit", "--board", "sum", "--json")));
    const char *position = sorted_at(audit, "ratings.7.position");
    server_tool("revoke", "--position", position, "--reason", "a test");
    assert_text(board("sum"), "1 Pell 19;");
    cr_expect_eq(rate(&home, "sum", 1).rating, 20);
    server_tool("revoke", "--position", position, "--reason", "a test", "--undo");
    assert_text(board("sum"), "1 Pell 21;");
    player_close(&home);
}

Test(sync_boards, bounds_bring_the_honest_best_back_and_outlast_a_provision)
{
    start(&home);
    rate(&home, "best", 100);
    rate(&home, "best", 999999);
    admin("bounds", GAME, "best", "none", "1000");
    cr_expect_eq(rate(&home, "best", 3).rating, 100);

    admin("provision", GAME, "title");
    assert_result(
        playlog_rate(home.game.client, home.game.gamer, &(playlog_rating){"best", .rating = 1001}),
        PLAYLOG_INVALID_ARGUMENT);
    assert_text(board("best"), "1 Pell 100;");
    admin("bounds", GAME, "best", "none", "none");
    assert_text(board("best"), "1 Pell 999999;");
    player_close(&home);
}

Test(sync_boards, a_changed_rule_ranks_the_history_anew_and_changing_it_back_restores_it)
{
    static const struct {
        const char *rule;
        const char *rating;
    } steps[] = {
        {"'keep':'sum'", "60"},
        {"'keep':'latest'", "20"},
        {"'keep':'best','direction':'ascending'", "10"},
        {"'keep':'best','season':'daily'", "20"},
        {"'keep':'sum','maximum':25", "30"},
        {"'keep':'best'", "30"},
    };
    start(&home);
    rate(&home, "best", 10);
    rate(&home, "best", 30);
    pass_time(DAY);
    rate(&home, "best", 20);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        game_write("update/GamerServices/Leaderboards.json",
                   text("[{'key':'best',%s}]", steps[i].rule));
        admin("provision", GAME, "update");
        assert_text(board("best"), text("1 Pell %s;", steps[i].rating));
        expect_text(served_ratings("best", "0"), steps[i].rating);
    }
    player_close(&home);
}

Test(sync_boards, a_board_with_any_key_counts_its_earlier_ratings_once_it_is_provisioned)
{
    start(&home);
    playlog_column car = {"Car driven", PLAYLOG_COLUMN_STRING, .data = "Coupé"};
    assert_ok(playlog_rate(home.game.client, home.game.gamer,
                           &(playlog_rating){"Best Lap", 4, 61, &car, 1}));
    cr_expect(rate(&home, "Best Lap", 70).queued);
    cr_expect(rate(&home, "sum", 1).changed);
    game_write("update/GamerServices/Leaderboards.json", "[{'key':'Best Lap','keep':'best'}]");
    admin("provision", GAME, "update");
    cr_expect_eq(rate(&home, "Best Lap", 5).rating, 70);
    assert_contains(server_tool("board", "Best Lap", "--mode", "4", "--json"), "Coupé");
    player_close(&home);
}

Test(sync_boards, recent_rows_are_back_after_a_ban_while_they_are_in_their_week)
{
    start(&home);
    rate(&home, "BestScoreRecent", 40);
    rate(&home, "best", 50);
    for (int round = 0; round < 2; round++) {
        admin("ban", "Pell", "boards");
        assert_text(board("BestScoreRecent"), "");
        cr_expect(!rate(&home, "best", 60).changed);
        pass_time(4 * DAY);
        admin("unban", "Pell");
        assert_text(board("BestScoreRecent"), round == 0 ? "1 Pell 40;" : "");
        assert_text(board("best"), "1 Pell 60;");
    }
    player_close(&home);
}

Test(sync_boards, ratings_from_a_ban_hold_up_nothing_and_count_once_in_their_season_after_it)
{
    start(&home);
    rate(&home, "sum", 1);
    admin("ban", "Pell", "boards");
    cr_expect(!rate(&home, "sum", 20).queued);
    rate(&home, "daily", 7);
    cr_expect(award(&home, "first").changed);
    admin("bounds", GAME, "sum", "0", "1000");
    expect_text(served_ratings("sum", "0"), "");
    player_close(&home);

    pass_time(5 * TICKS_PER_DAY);
    admin("unban", "Pell");
    start(&home);
    expect_text(served_ratings("sum", "0"), "21");
    expect_text(served_ratings("daily", "5"), "7");
    admin("ban", "Pell", "boards");
    expect_text(served_ratings("sum", "0"), "");
    player_close(&home);
}
