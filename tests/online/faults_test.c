/* A game behind a network that mistreats the server's replies. */
#include "tests/online/player.h"
#include "tests/service/support/proxy.h"

#include <stdlib.h>
#include <unistd.h>

ONLINE_SUITE(online_faults);

static struct proxy *open_behind_proxy(struct player *player)
{
    setenv("PLAYLOG_REQUEST_TIMEOUT_MS", "2000", 1);
    setenv("PLAYLOG_ONLINE_SPEEDUP", "20", 1);
    struct proxy *proxy = proxy_start(server.port, server.trust);
    playlog_options options = player_options(player);
    playlog_configuration plain = {sizeof plain,
                                   text("http://127.0.0.1:%u/cna/v1", proxy_port(proxy)), GAME,
                                   .insecure_loopback = true};
    options.configuration = &plain;
    game_open_with(&player->game, options);
    assert_ok(playlog_sign_in_account(player->game.client, 0, "Pell", PLAYER_PASSWORD,
                                      &player->game.gamer));
    return proxy;
}

Test(online_faults, each_rating_counts_once_whatever_becomes_of_its_replies)
{
    static const enum proxy_fault_kind faults[] = {
        PROXY_DROP_REQUEST, PROXY_DROP_REPLY, PROXY_DELAY, PROXY_DOUBLE,
        PROXY_CUT_SHORT,    PROXY_OVERSIZE,   PROXY_GARBLE};
    static const char *const steps[] = {"leaderboards.game.begin", "leaderboards.game.commit"};
    struct player pell = {.machine = "a"};
    struct game *game = &pell.game;
    struct proxy *proxy = open_behind_proxy(&pell);
    int64_t sum = 0;
    for (size_t i = 0; i < COUNT_OF(faults) * COUNT_OF(steps); i++) {
        proxy_inject(proxy, (struct proxy_fault){faults[i / 2], steps[i % 2], .delay_ms = 50});
        playlog_rating rating = {.board = "points", .rating = INT64_C(1) << i};
        assert_ok(playlog_rate(game->client, game->gamer, &rating));
        sum += rating.rating;
    }
    for (uint32_t left = 1; left > 0; usleep(1000)) {
        playlog_outbox *outbox = NULL;
        playlog_update(game->client);
        assert_ok(playlog_get_outbox(game->client, game->gamer, &outbox));
        left = outbox->count;
        playlog_free(outbox);
    }
    cr_assert_gt(proxy_count(proxy, steps[1]), COUNT_OF(faults) * COUNT_OF(steps));
    player_close(&pell);
    proxy_stop(proxy);
    assert_contains(tool_output("board", "points", "--json", "--store", DATABASE),
                    text("%lld", (long long)sum));
}

Test(online_faults, a_result_of_the_wrong_shape_is_an_error_that_says_so)
{
    struct player pell = {.machine = "a"};
    struct proxy *proxy = open_behind_proxy(&pell);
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
