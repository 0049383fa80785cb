/* A game behind a network that mistreats the server's replies. */
#include "engine/client/client.h"
#include "tests/online/support/proxied.h"

#include <stdlib.h>
#include <unistd.h>

ONLINE_SUITE(online_faults);

Test(online_faults, each_rating_counts_once_whatever_becomes_of_its_replies)
{
    static const enum proxy_fault_kind faults[] = {
        PROXY_DROP_REQUEST, PROXY_DROP_REPLY, PROXY_DELAY, PROXY_DOUBLE,
        PROXY_CUT_SHORT,    PROXY_OVERSIZE,   PROXY_GARBLE};
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    struct proxy *proxy = open_behind_proxy(&pell, "20");
    int64_t sum = 0;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        proxy_inject(proxy, (struct proxy_fault){faults[i], SYNC_OF_RATING, .delay_ms = 50});
        playlog_rating rating = {.board = "points", .rating = INT64_C(1) << i};
        assert_ok(playlog_rate(game->client, game->gamer, &rating));
        player_empty_outbox(&pell);
        sum += rating.rating;
    }
    cr_assert_gt(proxy_count(proxy, SYNC_OF_RATING), COUNT_OF(faults));
    player_close(&pell);
    proxy_stop(proxy);
    assert_contains(server_tool("board", "points", "--json"), text("%lld", (long long)sum));
}

Test(online_faults, a_result_of_the_wrong_shape_is_an_error_that_says_so)
{
    struct player pell = {.machine = "a"};
    struct proxy *proxy = open_behind_proxy(&pell, "20");
    playlog_profile *profile = NULL;
    proxy_inject(proxy,
                 (struct proxy_fault){PROXY_ANSWER, "gamer.lookup", .text = "{\"gamertag\":7}"});
    assert_result(playlog_find_gamer(pell.game.client, "Ivo", &profile), PLAYLOG_NETWORK);
    assert_message(&pell.game, "answer to gamer.lookup is malformed");
    assert_ok(playlog_find_gamer(pell.game.client, "Ivo", &profile));
    playlog_free(profile);
    player_close(&pell);
    proxy_stop(proxy);
}

Test(online_faults, a_sum_whose_answer_was_lost_counts_once_even_a_month_later)
{
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    struct proxy *proxy = open_behind_proxy(&pell, "20");
    proxy_inject(proxy, (struct proxy_fault){PROXY_GARBLE, SYNC_OF_RATING, .times = 99});
    assert_ok(playlog_rate(game->client, game->gamer, &(playlog_rating){"points", .rating = 7}));
    player_close(&pell);
    assert_contains(tool_output("board", "points", "--store", DATABASE), "Pell");

    proxy_heal(proxy);
    pass_seconds(INT64_C(31) * 24 * 3600);
    uint32_t commits = proxy_count(proxy, SYNC_OF_RATING);
    sign_in_behind(proxy, &pell);
    player_empty_outbox(&pell);
    cr_assert_eq(proxy_count(proxy, SYNC_OF_RATING), commits + 1);
    assert_text(game_board(game, "points"), "1 Pell 7;");
    assert_ok(playlog_rate(game->client, game->gamer, &(playlog_rating){"points", .rating = 7}));
    assert_text(game_board(game, "points"), "1 Pell 14;");
    player_close(&pell);
    proxy_stop(proxy);
}

Test(online_faults, no_access_token_reaches_the_store_or_a_bundle)
{
    struct player pell = {.machine = "a"};
    struct proxy *proxy = open_behind_proxy(&pell, "20");
    assert_ok(playlog_award(pell.game.client, pell.game.gamer, "first"));
    player_close(&pell);
    const struct json *request = parse_json(proxy_request(proxy, "playlog.sync", 0));
    const char *token = text("%s", json_text(json_at(request, "token")).data);
    cr_assert_eq(strlen(token), 64);
    tool_output("bundle", "-o", "report", "--store", player_store(&pell));
    assert_keeps_no(player_store(&pell), token);
    assert_keeps_no("report", token);
    proxy_stop(proxy);
}

Test(online_faults, a_proxy_that_lets_no_websocket_through_is_a_problem)
{
    struct player pell = {.machine = "a"};
    struct proxy *proxy = open_behind_proxy(&pell, "20");
    proxy_inject(proxy, (struct proxy_fault){PROXY_REFUSE, PROTOCOL_EVENTS_PATH, UINT32_MAX,
                                             .text = "NOT_FOUND"});
    proxy_cut_all(proxy);
    game_await(&pell.game, "problem NETWORK;");
    player_close(&pell);
    proxy_stop(proxy);
}

Test(online_faults, defaults_that_could_not_be_read_are_not_overwritten_and_are_read_later)
{
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    admin_fed("{'gameDifficulty':'Hard'}", "game-defaults", "Pell");
    setenv("PLAYLOG_ONLINE_SPEEDUP", "200", 1);
    struct proxy *proxy = proxy_start(server.port, server.trust);
    proxy_inject(proxy, (struct proxy_fault){PROXY_REFUSE, "profile.gameDefaults", UINT32_MAX,
                                             .text = "INTERNAL_ERROR"});
    sign_in_behind(proxy, &pell);
    assert_ok(client_change_profile(game->client, game->gamer, SETTING_CAMERA, 1));
    game_await(game, "problem NETWORK;");
    cr_assert_eq(proxy_count(proxy, "setGameDefaults"), 0);

    proxy_heal(proxy);
    playlog_gamer_info info = {.size = sizeof info};
    while (info.defaults.difficulty != PLAYLOG_DIFFICULTY_HARD) {
        usleep(1000);
        playlog_update(game->client);
        assert_ok(playlog_get_gamer(game->client, game->gamer, &info));
    }
    player_close(&pell);
    proxy_stop(proxy);
}
