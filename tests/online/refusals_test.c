/* What a server refuses for good holds up nothing, and what it refuses for now is not lost. */
#include "tests/online/support/probe.h"
#include "tests/online/support/proxied.h"

ONLINE_SUITE(online_refusals);

static struct player pell = {.machine = "a"};
static struct game *const game = &pell.game;
static struct proxy *proxy;

static playlog_result rate(const char *board, int32_t mode, int64_t rating)
{
    return playlog_rate(game->client, game->gamer,
                        &(playlog_rating){board, mode, .rating = rating});
}

static void expect_an_award_to_get_through(void)
{
    assert_ok(playlog_award(game->client, game->gamer, "first"));
    player_empty_outbox(&pell);
    assert_contains(server_tool("profile", "Pell", "--json"), "\"gamerScore\":5");
}

static void leave(void)
{
    player_close(&pell);
    proxy_stop(proxy);
}

Test(online_refusals, a_sync_that_is_refused_as_a_whole_loses_nothing)
{
    proxy = open_behind_proxy(&pell, "20");
    for (const char *const *code = WORDS("LIMIT_EXCEEDED", "NOT_AUTHORIZED"); *code; code++) {
        proxy_inject(proxy, (struct proxy_fault){PROXY_REFUSE, SYNC_OF_RATING, .text = *code});
        assert_ok(rate("points", 0, 7));
        player_empty_outbox(&pell);
    }
    assert_text(game_board(game, "points"), "1 Pell 14;");
    expect_an_award_to_get_through();
    leave();
}

Test(online_refusals, the_refusal_of_a_renewal_is_not_that_of_the_entry)
{
    proxy = open_behind_proxy(&pell, "20");
    player_settle(&pell);
    proxy_inject(proxy, (struct proxy_fault){PROXY_REFUSE, "playlog.refresh", 999,
                                             .text = "INVALID_ARGUMENT"});
    admin("expire-access", "Pell");
    assert_ok(rate("points", 0, 7));
    proxy_heal(proxy);
    player_empty_outbox(&pell);
    assert_text(game_board(game, "points"), "1 Pell 7;");
    leave();
}

Test(online_refusals, a_stalled_outbox_is_one_notice_and_loses_nothing)
{
    proxy = open_behind_proxy(&pell, "20");
    player_settle(&pell);
    game_heard(game);
    proxy_inject(proxy,
                 (struct proxy_fault){PROXY_REFUSE, SYNC_OF_RATING, 999, .text = "RATE_LIMITED"});
    assert_ok(rate("points", 0, 7));
    cr_assert_null(strstr(game->heard, "problem"));
    game_await(game, "problem ");
    assert_contains(game->problem.message, "what Pell has earned is safe, but still waits");
    game_heard(game);

    for (uint32_t tries = proxy_count(proxy, SYNC_OF_RATING);
         proxy_count(proxy, SYNC_OF_RATING) == tries; player_settle(&pell))
        poll_now(game->client, game->gamer);
    cr_assert_null(strstr(game->heard, "problem"));
    proxy_heal(proxy);
    poll_now(game->client, game->gamer);
    player_empty_outbox(&pell);
    assert_text(game_board(game, "points"), "1 Pell 7;");
    leave();
}
