/* A game behind a network that mistreats the replies of a server of CNA's. */
#include "tests/online/support/proxied.h"

ONLINE_SUITE(cna_faults);

Test(cna_faults, each_rating_counts_once_whatever_becomes_of_its_replies)
{
    static const enum proxy_fault_kind faults[] = {
        PROXY_DROP_REQUEST, PROXY_DROP_REPLY, PROXY_DELAY, PROXY_DOUBLE,
        PROXY_CUT_SHORT,    PROXY_OVERSIZE,   PROXY_GARBLE};
    static const char *const steps[] = {CNA_BEGIN, CNA_COMMIT};
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    struct proxy *proxy = open_behind_cna_proxy(&pell, "20");
    int64_t sum = 0;
    for (size_t i = 0; i < COUNT_OF(faults) * COUNT_OF(steps); i++) {
        proxy_inject(proxy, (struct proxy_fault){faults[i / 2], steps[i % 2], .delay_ms = 50});
        playlog_rating rating = {.board = "points", .rating = INT64_C(1) << i};
        assert_ok(playlog_rate(game->client, game->gamer, &rating));
        player_empty_outbox(&pell);
        sum += rating.rating;
    }
    player_empty_outbox(&pell);
    cr_assert_gt(proxy_count(proxy, steps[1]), COUNT_OF(faults) * COUNT_OF(steps));
    player_close(&pell);
    proxy_stop(proxy);
    assert_contains(server_tool("board", "points", "--json"), text("%lld", (long long)sum));
}

Test(cna_faults, a_sum_whose_answer_was_lost_counts_once_even_a_month_later)
{
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    struct proxy *proxy = open_behind_cna_proxy(&pell, "20");
    proxy_inject(proxy, (struct proxy_fault){PROXY_GARBLE, CNA_COMMIT, .times = 99});
    assert_ok(playlog_rate(game->client, game->gamer, &(playlog_rating){"points", .rating = 7}));
    player_close(&pell);
    assert_contains(tool_output("board", "points", "--store", DATABASE), "Pell");

    proxy_heal(proxy);
    pass_seconds(INT64_C(31) * 24 * 3600);
    uint32_t commits = proxy_count(proxy, CNA_COMMIT);
    sign_in_behind(proxy, &pell);
    player_empty_outbox(&pell);
    cr_assert_eq(proxy_count(proxy, CNA_COMMIT), commits + 1);
    assert_text(game_board(game, "points"), "1 Pell 7;");
    assert_ok(playlog_rate(game->client, game->gamer, &(playlog_rating){"points", .rating = 7}));
    assert_text(game_board(game, "points"), "1 Pell 14;");
    player_close(&pell);
    proxy_stop(proxy);
}

Test(cna_faults, no_access_token_reaches_the_store_or_a_bundle)
{
    struct player pell = {.machine = "a"};
    struct proxy *proxy = open_behind_cna_proxy(&pell, "20");
    assert_ok(playlog_award(pell.game.client, pell.game.gamer, "first"));
    player_close(&pell);
    const struct json *request = parse_json(proxy_request(proxy, "achievements.award", 0));
    const char *token = text("%s", json_text(json_at(request, "token")).data);
    cr_assert_eq(strlen(token), 64);
    tool_output("bundle", "-o", "report", "--store", player_store(&pell));
    assert_keeps_no(player_store(&pell), token);
    assert_keeps_no("report", token);
    proxy_stop(proxy);
}
