/* Two games on one store, one of which does not keep up. */
#include "engine/client/client.h"
#include "tests/online/support/probe.h"
#include "tests/online/support/proxied.h"

#include <unistd.h>

ONLINE_SUITE(online_shared_store);
ONLINE_SUITE(cna_shared_store);

static struct player busy = {.machine = "a"};
static struct player slow = {.machine = "a"};
static struct proxy *proxy;

static void given_both(struct proxy *(*open_behind)(struct player *, const char *))
{
    proxy = open_behind(&busy, "20");
    sign_in_behind(proxy, &slow);
    player_settle(&busy);
    player_settle(&slow);
}

static void leave(void)
{
    player_close(&busy);
    player_close(&slow);
    proxy_stop(proxy);
}

static void add_points(struct game *game, int64_t points)
{
    assert_ok(
        playlog_rate(game->client, game->gamer, &(playlog_rating){"points", .rating = points}));
}

/* It stays in the outbox. */
static void add_points_in_vain(struct game *game, int64_t points, const char *request)
{
    proxy_inject(proxy, (struct proxy_fault){PROXY_REFUSE, request, 99, .text = "INTERNAL_ERROR"});
    add_points(game, points);
    proxy_heal(proxy);
}

Test(online_shared_store, one_that_has_failed_lets_the_other_carry)
{
    given_both(open_behind_proxy);
    add_points_in_vain(&slow.game, 7, SYNC_OF_RATING);
    add_points(&busy.game, 1);
    player_empty_outbox(&busy);
    assert_text(game_board(&busy.game, "points"), "1 Pell 8;");
    leave();
}

Test(online_shared_store, one_that_is_days_behind_in_the_log_counts_nothing_again)
{
    given_both(open_behind_proxy);
    add_points_in_vain(&busy.game, 7, SYNC_OF_RATING);
    for (int32_t level = 0; level < 10000; level++)
        assert_ok(
            playlog_set_presence(busy.game.client, busy.game.gamer, PLAYLOG_PRESENCE_LEVEL, level));
    add_points(&busy.game, 1);
    player_empty_outbox(&busy);
    pass_seconds(INT64_C(2) * 24 * 3600);

    while (slow.game.client->session.stored.position < busy.game.client->session.stored.position) {
        playlog_update(slow.game.client);
        usleep(2000);
    }
    player_empty_outbox(&slow);
    assert_text(game_board(&slow.game, "points"), "1 Pell 8;");
    leave();
}

Test(online_shared_store, a_list_from_before_the_others_award_does_not_take_it_away)
{
    given_both(open_behind_proxy);
    /* That changes the account's progress, so the other game reads it again. */
    assert_ok(playlog_award(busy.game.client, busy.game.gamer, "second"));
    player_settle(&busy);
    playlog_update(busy.game.client);
    uint32_t lists = proxy_count(proxy, "playlog.progress");
    proxy_inject(proxy, (struct proxy_fault){PROXY_DELAY, "playlog.progress", .delay_ms = 500});
    poll_now(slow.game.client, slow.game.gamer);
    while (proxy_count(proxy, "playlog.progress") == lists) {
        playlog_update(slow.game.client);
        usleep(1000);
    }
    assert_ok(playlog_begin_award(busy.game.client, busy.game.gamer, "first", NULL, NULL, NULL));
    assert_ok(playlog_flush(busy.game.client));
    player_settle(&slow);
    player_settle(&busy);
    player_settle(&slow);
    assert_text(game_earned(&slow.game, slow.game.gamer), "first;second;");
    leave();
    const char *log = tool_output("log", "--store", player_store(&slow));
    cr_assert_null(strstr(log, "awardRevocation"));
    cr_assert_null(strstr(log, "awardClaim"));
}

Test(cna_shared_store, one_that_has_failed_lets_the_other_carry)
{
    given_both(open_behind_cna_proxy);
    add_points_in_vain(&slow.game, 7, CNA_BEGIN);
    add_points(&busy.game, 1);
    player_empty_outbox(&busy);
    assert_text(game_board(&busy.game, "points"), "1 Pell 8;");
    leave();
}

Test(cna_shared_store, one_that_is_days_behind_in_the_log_sends_nothing_again)
{
    given_both(open_behind_cna_proxy);
    add_points_in_vain(&busy.game, 7, CNA_BEGIN);
    for (int32_t level = 0; level < 10000; level++)
        assert_ok(
            playlog_set_presence(busy.game.client, busy.game.gamer, PLAYLOG_PRESENCE_LEVEL, level));
    add_points(&busy.game, 1);
    player_empty_outbox(&busy);
    pass_seconds(INT64_C(2) * 24 * 3600);

    uint32_t begun = proxy_count(proxy, CNA_BEGIN);
    while (slow.game.client->session.stored.position < busy.game.client->session.stored.position) {
        playlog_update(slow.game.client);
        usleep(2000);
    }
    player_empty_outbox(&slow);
    cr_expect_eq(proxy_count(proxy, CNA_BEGIN), begun);
    assert_text(game_board(&slow.game, "points"), "1 Pell 8;");
    leave();
}

Test(cna_shared_store, a_list_from_before_the_others_award_does_not_take_it_away)
{
    given_both(open_behind_cna_proxy);
    uint32_t lists = proxy_count(proxy, "achievements.list");
    proxy_inject(proxy, (struct proxy_fault){PROXY_DELAY, "achievements.list", .delay_ms = 500});
    poll_now(slow.game.client, slow.game.gamer);
    while (proxy_count(proxy, "achievements.list") == lists) {
        playlog_update(slow.game.client);
        usleep(1000);
    }
    assert_ok(playlog_award(busy.game.client, busy.game.gamer, "first"));
    player_settle(&busy);
    player_settle(&slow);
    assert_text(game_earned(&slow.game, slow.game.gamer), "first;");
    leave();
    const char *log = tool_output("log", "--store", player_store(&slow));
    cr_assert_null(strstr(log, "awardRevocation"));
    cr_assert_null(strstr(log, "awardCorrection"));
    cr_assert_null(strstr(log, "awardClaim"));
}
