/* Awards, on a server that has only CNA's operations. */
#include "io/system.h"
#include "tests/online/support/probe.h"
#include "tests/online/support/proxied.h"
#include "tests/online/sync/machines.h"

ONLINE_SUITE(cna_awards);

static struct player pell = {.machine = "a"};
static struct game *const game = &pell.game;
static struct proxy *proxy;

static void play(void)
{
    if (proxy)
        sign_in_behind(proxy, &pell);
    else
        proxy = open_behind_cna_proxy(&pell, "20");
    player_settle(&pell);
}

static void leave(void)
{
    player_close(&pell);
    proxy_stop(proxy);
}

/* Has the lists read, and waits for all that follows from them. */
static void refresh(void)
{
    poll_now(game->client, game->gamer);
    for (int round = 0; round < 16; round++)
        player_settle(&pell);
}

static void assert_served_score(int score)
{
    expect_json(parse_json(server_tool("profile", "Pell", "--json")), "gamerScore",
                text("%d", score));
}

static void drive_miles(int64_t miles)
{
    assert_ok(playlog_report_stat(game->client, game->gamer, "miles", PLAYLOG_STAT_SUM, miles));
    assert_ok(playlog_flush(game->client));
    refresh();
}

static void ship_achievement(const char *key)
{
    game_write(GAME_CATALOG,
               text("[{'key':'first','name':'First','description':'d','howToEarn':'h','score':5},"
                    "{'key':'%s','name':'New','description':'d','howToEarn':'h','score':40}]",
                    key));
}

Test(cna_awards, one_whose_key_the_server_lacks_waits_and_holds_up_nothing)
{
    ship_achievement("new");
    play();
    int64_t began_ns = clock_steady_ns();
    cr_assert(award(&pell, "new").queued);
    assert_contains(game->problem.message, "\"new\" waits until the server has that key");
    playlog_completion first = award(&pell, "first");
    cr_assert(first.changed && !first.queued);
    cr_assert_not(rate(&pell, "points", 3).queued);
    cr_assert_lt(clock_steady_ns() - began_ns, 4 * SECOND_NS);
    refresh();
    cr_assert_eq(proxy_count(proxy, "achievements.award"), 2);
    cr_assert(is_settled(game->client));
    player_close(&pell);

    play();
    refresh();
    cr_assert_eq(game_queued(game, game->gamer), 1);
    assert_text(game_earned(game, game->gamer), "first;new;");
    admin("provision", GAME, "title");
    refresh();
    cr_assert_eq(game_queued(game, game->gamer), 0);
    assert_served_score(45);
    leave();
}

Test(cna_awards, one_that_waited_arrives_at_the_first_sign_in_after_its_key)
{
    ship_achievement("new");
    play();
    award(&pell, "new");
    player_close(&pell);
    admin("provision", GAME, "title");
    play();
    player_empty_outbox(&pell);
    assert_served_score(40);
    leave();
}

Test(cna_awards, without_a_catalog_of_its_own_a_game_has_an_unknown_key_refused)
{
    cr_assert_eq(remove(GAME_CATALOG), 0);
    play();
    assert_result(playlog_award(game->client, game->gamer, "none"), PLAYLOG_UNKNOWN_ACHIEVEMENT);
    cr_assert_eq(game_queued(game, game->gamer), 0);
    leave();
}

Test(cna_awards, a_restored_server_gets_its_awards_back)
{
    play();
    back_up_server("backup");
    award(&pell, "first");
    drive_miles(100);
    assert_served_score(25);
    player_close(&pell);
    restore_server("backup");
    assert_served_score(0);
    play();
    refresh();
    assert_served_score(25);
    assert_text(game_earned(game, game->gamer), "first;miles;");
    leave();
}

Test(cna_awards, after_a_reset_a_rule_fires_again_and_an_award_can_be_earned_again)
{
    play();
    drive_miles(100);
    for (int resets = 0; resets < 2; resets++) {
        cr_assert(award(&pell, "first").changed);
        refresh();
        assert_served_score(25);
        admin("reset-earned", GAME);
        refresh();
        assert_text(game_earned(game, game->gamer), "miles;");
        assert_served_score(20);
    }
    leave();
}

Test(cna_awards, one_that_is_awarded_anew_before_the_game_knows_of_a_reset_counts)
{
    play();
    award(&pell, "first");
    player_close(&pell);
    admin("reset-earned", GAME);
    sign_in_behind(proxy, &pell);
    award(&pell, "first");
    refresh();
    assert_text(game_earned(game, game->gamer), "first;");
    assert_served_score(5);
    leave();
}

#define UNEARNED(key)                                                               \
    "{\"achievements\":[{\"key\":\"" key "\",\"name\":\"n\",\"description\":\"d\"," \
    "\"howToEarn\":\"h\",\"score\":5,\"display\":true,\"picture\":\"\",\"earnedTicks\":0}]}"

Test(cna_awards, a_server_that_never_lists_an_award_is_not_asked_for_ever)
{
    play();
    proxy_inject(proxy, (struct proxy_fault){PROXY_ANSWER, "achievements.list", 999,
                                             .text = UNEARNED("miles")});
    drive_miles(100);
    refresh();
    refresh();
    cr_assert_eq(proxy_count(proxy, "achievements.award"), 4);
    assert_text(game_earned(game, game->gamer), "miles;");
    leave();
}

Test(cna_awards, one_that_release_one_marked_as_revoked_is_earned_again_by_its_rule)
{
    play();
    drive_miles(100);
    admin("reset-earned", GAME);
    revoke_as_release_one(game->client, game->gamer, "miles");
    assert_ok(playlog_flush(game->client));
    player_close(&pell);
    play();
    refresh();
    assert_text(game_earned(game, game->gamer), "miles;");
    assert_served_score(20);
    leave();
}

Test(cna_awards, one_whose_key_is_no_identifier_waits_for_a_server_that_takes_it)
{
    ship_achievement("Win a Race");
    admin("provision", GAME, "title");
    play();
    assert_ok(playlog_award(game->client, game->gamer, "Win a Race"));
    assert_ok(playlog_award(game->client, game->gamer, "first"));
    refresh();
    cr_expect_eq(game_queued(game, game->gamer), 1);
    assert_served_score(5);
    leave();
}
