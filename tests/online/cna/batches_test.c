/* Waiting ratings are folded into few commits, for a server that has only CNA's operations. */
#include "engine/online/state.h"
#include "tests/online/support/probe.h"
#include "tests/online/support/proxied.h"
#include "tests/online/sync/machines.h"

#include <unistd.h>

SYNC_SUITE(cna_batches);

static struct player pell = {.machine = "a"};
static struct game *const game = &pell.game;
static struct proxy *proxy;

static void play(void)
{
    if (proxy)
        sign_in_behind(proxy, &pell);
    else
        proxy = open_behind_cna_proxy(&pell, "20");
}

/* What is queued from now on stays in the outbox, and no commit reaches the server. */
static void play_in_vain(void)
{
    play();
    player_settle(&pell);
    proxy_inject(proxy, (struct proxy_fault){PROXY_REFUSE, "\"leaderboards.", UINT32_MAX,
                                             .text = "INTERNAL_ERROR"});
}

static void queue_rating(playlog_rating rating)
{
    assert_ok(playlog_begin_rate(game->client, game->gamer, &rating, NULL, NULL, NULL));
}

static void queue(const char *board, int64_t rating)
{
    queue_rating((playlog_rating){board, .rating = rating});
}

static void stop_playing(void)
{
    player_close(&pell);
    proxy_heal(proxy);
}

/* Plays until the outbox is empty, and returns how many commits that took. */
static uint32_t deliver(void)
{
    uint32_t before = proxy_count(proxy, CNA_COMMIT);
    play();
    player_empty_outbox(&pell);
    player_close(&pell);
    return proxy_count(proxy, CNA_COMMIT) - before;
}

static void assert_served(const char *board, const char *rating)
{
    assert_text(served_ratings(board, "0"), rating);
}

static void update_until_sent(const char *part)
{
    while (proxy_count(proxy, part) == 0) {
        playlog_update(game->client);
        usleep(1000);
    }
}

/* The server counts a batch of 20 and 3, after 100, and the game does not hear of it. */
static void given_a_sum_whose_answer_is_lost(void)
{
    play_in_vain();
    queue("sum", 100);
    queue("sum", 20);
    queue("sum", 3);
    stop_playing();
    proxy_inject(proxy, (struct proxy_fault){PROXY_GARBLE, "\"rating\":23", .times = UINT32_MAX});
    play();
    update_until_sent("\"rating\":23");
    player_settle(&pell);
    assert_served("sum", "123");
}

Test(cna_batches, a_backlog_of_100000_on_one_board_takes_a_few_commits)
{
    play_in_vain();
    for (int64_t i = 0; i < 100000; i++) {
        queue("best", i * 7919 % 100000);
        if (i % 1000 == 0) assert_ok(playlog_flush(game->client));
    }
    stop_playing();
    cr_expect_leq(deliver(), 4);
    assert_served("best", "99999");
    proxy_stop(proxy);
}

Test(cna_batches, each_board_is_folded_by_the_servers_rule_across_sessions)
{
    game_write(GAME_BOARDS, "[{'key':'time','keep':'best'},{'key':'latest','keep':'best'}]");
    static const int64_t ratings[] = {50, 10, 90, 40};
    for (size_t i = 0; i < COUNT_OF(ratings); i++) {
        play_in_vain();
        for (const char *const *board = WORDS("time", "best", "latest"); *board; board++)
            queue(*board, ratings[i]);
        player_close(&pell);
    }
    proxy_heal(proxy);
    cr_expect_eq(deliver(), 1);
    assert_served("time", "10");
    assert_served("best", "90");
    assert_served("latest", "40");
    const struct json *audit =
        tool_json("audit", "Pell", "--board", "best", "--store", player_store(&pell));
    expect_json(audit, "ratings.0.delivery", "'accepted'");
    expect_json(audit, "ratings.3.delivery", "'accepted'");
    proxy_stop(proxy);
}

Test(cna_batches, a_commit_holds_128_boards_and_no_more_than_a_request_can)
{
    play_in_vain();
    for (int32_t mode = 0; mode < 130; mode++)
        queue_rating((playlog_rating){"best", mode, .rating = 1});
    stop_playing();
    cr_expect_eq(deliver(), 2);

    const char *words = text("%0250d", 0);
    playlog_column columns[7];
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        columns[i] = (playlog_column){text("c%zu", i), PLAYLOG_COLUMN_STRING, .data = words};
    play_in_vain();
    for (int32_t mode = 0; mode < 40; mode++)
        queue_rating((playlog_rating){"best", mode, 2, columns, COUNT_OF(columns)});
    stop_playing();
    cr_expect_eq(deliver(), 2);
    assert_served("best", "2");
    proxy_stop(proxy);
}

Test(cna_batches, a_sum_counts_once_when_more_arrive_between_the_tries_and_after_a_restart)
{
    given_a_sum_whose_answer_is_lost();
    queue("sum", 1000);
    queue("sum", 2000);
    poll_now(game->client, game->gamer);
    player_settle(&pell);
    stop_playing();
    deliver();
    assert_served("sum", "3123");
    proxy_stop(proxy);
}

Test(cna_batches, a_sum_counts_once_when_a_second_process_finishes_it)
{
    given_a_sum_whose_answer_is_lost();
    struct player other = {.machine = "a"};
    sign_in_behind(proxy, &other);
    proxy_heal(proxy);
    rate(&other, "sum", 1000);
    player_empty_outbox(&other);
    player_empty_outbox(&pell);
    player_close(&other);
    stop_playing();
    assert_served("sum", "1123");
    proxy_stop(proxy);
}

Test(cna_batches, a_batch_is_finished_as_it_began_when_the_server_gains_the_capability)
{
    given_a_sum_whose_answer_is_lost();
    queue("sum", 1000);
    stop_playing();
    proxy_withhold_capabilities(proxy, false);
    cr_expect_eq(deliver(), 1);
    assert_served("sum", "1123");
    proxy_stop(proxy);
}

/* Release one sent the oldest entry alone, and recorded nothing first. So does a lone rating now.
 */
Test(cna_batches, a_sum_that_was_tried_alone_is_not_folded_with_later_ones)
{
    play();
    proxy_inject(proxy, (struct proxy_fault){PROXY_GARBLE, CNA_COMMIT, .times = UINT32_MAX});
    cr_assert(rate(&pell, "sum", 100).queued);
    assert_served("sum", "100");
    for (int i = 0; i < 50; i++)
        queue("sum", 1);
    stop_playing();
    cr_expect_eq(deliver(), 2);
    assert_served("sum", "150");
    proxy_stop(proxy);
}

Test(cna_batches, a_copy_of_the_store_counts_a_sum_once_even_two_days_later)
{
    play_in_vain();
    queue("sum", 100);
    queue("sum", 20);
    queue("sum", 3);
    player_close(&pell);
    struct player copy = {.machine = "b"};
    copy_save(&pell, &copy);
    play();
    queue("sum", 1000);
    stop_playing();
    deliver();
    pass_time(2 * DAY);
    pell = copy;
    deliver();
    assert_served("sum", "1123");
    proxy_stop(proxy);
}

Test(cna_batches, a_refused_rating_takes_no_other_with_it)
{
    admin("bounds", GAME, "best", "0", "1000");
    admin("bounds", GAME, "sum", "0", "10");
    play_in_vain();
    for (int64_t i = 1; i <= 8; i++)
        queue("best", i == 3 ? 999999 : i);
    player_close(&pell);
    play();
    for (int64_t i = 1; i <= 8; i++)
        queue("sum", i == 5 ? 11 : i);
    stop_playing();
    deliver();
    assert_served("best", "8");
    assert_served("sum", "31");
    assert_contains(game->problem.message,
                    "\"sum\" was refused by the server with INVALID_ARGUMENT");
    const struct json *audit =
        tool_json("audit", "Pell", "--board", "sum", "--store", player_store(&pell));
    expect_json(audit, "ratings.3.delivery", "'accepted'");
    expect_json(audit, "ratings.4.refusedWith", "'INVALID_ARGUMENT'");
    expect_json(audit, "ratings.5.delivery", "'accepted'");
    proxy_stop(proxy);
}

Test(cna_batches, parts_whose_sum_would_overflow_are_sent_apart)
{
    play_in_vain();
    queue("sum", -INT64_MAX);
    queue("sum", INT64_MAX);
    queue("sum", 5);
    stop_playing();
    deliver();
    assert_served("sum", "5");
    proxy_stop(proxy);
}

Test(cna_batches, what_the_server_or_the_protocol_lacks_holds_up_nothing)
{
    playlog_column columns[] = {{"a lap!", PLAYLOG_COLUMN_INT32, .integer = 1},
                                {"laps", PLAYLOG_COLUMN_INT32, .integer = 2}};
    play_in_vain();
    for (int64_t i = 1; i <= 200; i++) {
        queue("nowhere", i);
        queue("no key!", i);
        queue_rating((playlog_rating){"best", 0, i, columns, COUNT_OF(columns)});
    }
    stop_playing();
    cr_expect_eq(deliver(), 1);
    assert_served("best", "200");
    assert_contains(server_tool("board", "best", "--json"), "\"laps\"");
    expect_json(tool_json("audit", "Pell", "--board", "nowhere", "--store", player_store(&pell)),
                "ratings.199.refusedWith", "'NOT_FOUND'");
    proxy_stop(proxy);
}

Test(cna_batches, stat_reports_from_a_time_with_the_capability_wait_for_its_return)
{
    proxy = open_behind_proxy(&pell, "20");
    player_settle(&pell);
    proxy_inject(proxy, (struct proxy_fault){PROXY_REFUSE, "playlog.sync", UINT32_MAX,
                                             .text = "INTERNAL_ERROR"});
    drive(&pell, 3);
    stop_playing();
    proxy_withhold_capabilities(proxy, true);
    play();
    cr_assert_not(rate(&pell, "sum", 4).queued);
    player_settle(&pell);
    stop_playing();

    proxy_withhold_capabilities(proxy, false);
    deliver();
    assert_served("sum", "4");
    start(&away);
    cr_expect_eq(game_stat(&away.game, "laps"), 3);
    player_close(&away);
    proxy_stop(proxy);
}

static void assert_outcome(const char *board, int64_t rating, bool changed, int64_t held)
{
    playlog_completion it = rate(&pell, board, rating);
    cr_assert(!it.queued && it.changed == changed && it.rating == held, "%s %lld: %d %lld", board,
              (long long)rating, it.changed, (long long)it.rating);
}

Test(cna_batches, changed_is_true_only_if_the_board_took_the_rating)
{
    play();
    assert_outcome("time", 1000, true, 1000);
    assert_outcome("time", 9000, false, 1000);
    assert_outcome("time", 1000, false, 1000);
    assert_outcome("time", 900, true, 900);
    assert_outcome("latest", 5, true, 5);
    assert_outcome("sum", 5, true, 5);
    assert_outcome("sum", 6, true, 11);
    assert_outcome("sum", INT64_MAX, false, 11);

    for (int64_t rating = 2000; rating < 2005; rating++)
        assert_ok(playlog_begin_rate(game->client, game->gamer,
                                     &(playlog_rating){"time", .rating = rating}, game_done, game,
                                     NULL));
    game_await(game, "done OK;done OK;done OK;done OK;done OK;");
    cr_assert_not(game->completion.queued);

    proxy_inject(proxy,
                 (struct proxy_fault){PROXY_REFUSE, "leaderboards.read", .text = "NOT_AUTHORIZED"});
    assert_outcome("time", 9000, false, 9000);
    stop_playing();
    proxy_stop(proxy);
}

Test(cna_batches, ratings_in_every_frame_leave_request_ids_for_awards)
{
    play();
    player_settle(&pell);
    spend_commits(game->client, game->gamer, CNA_COMMIT_BURST + 10);
    for (int64_t rating = 1; rating <= 20; rating++)
        cr_assert(rate(&pell, "best", rating).queued);
    cr_assert_not(award(&pell, "first").queued);
    cr_assert_eq(proxy_count(proxy, CNA_BEGIN), 0);
    stop_playing();
    deliver();
    cr_assert_eq(proxy_count(proxy, CNA_BEGIN), 1);
    assert_served("best", "20");
    proxy_stop(proxy);
}
