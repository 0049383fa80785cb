/* What a server refuses for good holds up nothing, and what it refuses for now is not lost. */
#include "tests/online/support/crowding.h"
#include "tests/online/support/probe.h"
#include "tests/online/support/proxied.h"

ONLINE_SUITE(online_refusals);
ONLINE_SUITE(cna_refusals);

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

Test(cna_refusals, a_rating_past_the_titles_modes_is_refused_and_leaves_no_epoch)
{
    proxy = open_behind_cna_proxy(&pell, "20");
    use_up_modes("Pell", PLAYER_PASSWORD, "lap");
    for (int i = 0; i < 17; i++)
        assert_result(rate("points", 7, 1), PLAYLOG_LIMIT_EXCEEDED);
    expect_an_award_to_get_through();
    leave();
}

Test(cna_refusals, a_rating_waits_for_a_title_that_is_out_of_request_ids)
{
    proxy = open_behind_cna_proxy(&pell, "20");
    proxy_inject(proxy, (struct proxy_fault){PROXY_REFUSE, CNA_COMMIT, .text = "LIMIT_EXCEEDED"});
    assert_ok(rate("points", 0, 7));
    player_empty_outbox(&pell);
    assert_text(game_board(game, "points"), "1 Pell 7;");
    leave();
}

Test(cna_refusals, an_account_that_may_not_take_part_still_earns_awards)
{
    proxy = open_behind_cna_proxy(&pell, "20");
    proxy_inject(proxy,
                 (struct proxy_fault){PROXY_REFUSE, CNA_BEGIN, 99, .text = "NOT_AUTHORIZED"});
    assert_result(rate("points", 0, 7), PLAYLOG_NO_PRIVILEGE);
    expect_an_award_to_get_through();
    leave();
}

Test(cna_refusals, a_server_with_the_fewest_capabilities_takes_awards_and_says_no_to_ratings)
{
    proxy = proxy_start(server.port, server.trust);
    proxy_inject(proxy,
                 (struct proxy_fault){
                     PROXY_ANSWER, "\"hello\"", 99,
                     .text = "{\"version\":1,\"capabilities\":[\"identity\",\"authentication\","
                             "\"achievements\"]}"});
    sign_in_behind(proxy, &pell);
    assert_result(rate("points", 0, 7), PLAYLOG_NOT_AVAILABLE);
    assert_message(game, "this feature");
    expect_an_award_to_get_through();
    const char *request;
    for (uint32_t i = 0; (request = proxy_request(proxy, "", i)); i++)
        cr_expect(strstr(request, "\"hello\"") || strstr(request, "auth.login") ||
                      strstr(request, "profile.get") || strstr(request, "\"achievements."),
                  "%s", request);
    leave();
}

/* Such a server gives this code for an ID whose first answer was lost. */
Test(cna_refusals, a_server_that_keeps_no_outcomes_is_asked_under_another_id)
{
    proxy = open_behind_cna_proxy(&pell, "20");
    for (const char *const *id = WORDS("-a0\"", "-b0\"", "-c0\""); *id; id++)
        proxy_inject(proxy,
                     (struct proxy_fault){PROXY_REFUSE, *id, 99, .text = "DUPLICATE_REQUEST"});
    assert_ok(rate("lap", 0, 61));
    expect_an_award_to_get_through();
    assert_text(game_board(game, "lap"), "1 Pell 61;");
    leave();
}

Test(cna_refusals, the_refusal_of_a_renewal_is_not_that_of_the_entry)
{
    proxy = open_behind_cna_proxy(&pell, "20");
    player_settle(&pell);
    proxy_inject(
        proxy, (struct proxy_fault){PROXY_REFUSE, "auth.refresh", 999, .text = "INVALID_ARGUMENT"});
    admin("expire-access", "Pell");
    assert_ok(rate("points", 0, 7));
    proxy_heal(proxy);
    player_empty_outbox(&pell);
    assert_text(game_board(game, "points"), "1 Pell 7;");
    leave();
}

Test(cna_refusals, a_stalled_outbox_is_one_notice_and_loses_nothing)
{
    proxy = open_behind_cna_proxy(&pell, "20");
    player_settle(&pell);
    game_heard(game);
    proxy_inject(proxy, (struct proxy_fault){PROXY_REFUSE, CNA_BEGIN, 999, .text = "RATE_LIMITED"});
    assert_ok(rate("points", 0, 7));
    cr_assert_null(strstr(game->heard, "problem"));
    game_await(game, "problem ");
    assert_contains(game->problem.message, "what Pell has earned is safe, but still waits");
    game_heard(game);

    for (uint32_t tries = proxy_count(proxy, CNA_BEGIN); proxy_count(proxy, CNA_BEGIN) == tries;
         player_settle(&pell))
        poll_now(game->client, game->gamer);
    cr_assert_null(strstr(game->heard, "problem"));
    proxy_heal(proxy);
    poll_now(game->client, game->gamer);
    player_empty_outbox(&pell);
    assert_text(game_board(game, "points"), "1 Pell 7;");
    leave();
}
