/* What merely being online costs the log. */
#include "tests/online/support/probe.h"
#include "tests/online/support/proxied.h"

#include <unistd.h>

ONLINE_SUITE(idle_online);

enum {
    POLLS_AN_HOUR = 120,
    FRIENDS = 100,
    FRIENDS_CHANGING = 3,
};

static void poll_once(struct player *player)
{
    player->game.now += 30 * PLAYLOG_TICKS_PER_SECOND;
    poll_now(player->game.client, player->game.gamer);
    player_settle(player);
}

Test(idle_online, an_idle_hour_adds_next_to_nothing_to_the_log)
{
    struct player pell = {.machine = "a"};
    struct proxy *proxy = open_behind_proxy(&pell, "1000");
    player_settle(&pell);
    size_t before = bytes_logged(pell.game.client);
    uint32_t polls = proxy_count(proxy, "friends.list");
    while (proxy_count(proxy, "auth.ping") < POLLS_AN_HOUR ||
           proxy_count(proxy, "friends.list") < polls + POLLS_AN_HOUR) {
        poll_now(pell.game.client, pell.game.gamer);
        player_settle(&pell);
        usleep(10000);
    }
    cr_expect_lt(bytes_logged(pell.game.client) - before, 1000);
    player_close(&pell);
    proxy_stop(proxy);
}

static const char *friends_at(const uint32_t levels[FRIENDS])
{
    struct buffer list = {0};
    for (uint32_t i = 0; i < FRIENDS; i++) {
        char row[128];
        int size = snprintf(row, sizeof row,
                            "%s{\"gamertag\":\"Friend%u\",\"accepted\":true,"
                            "\"presenceMode\":9,\"presenceText\":\"Level %u\"}",
                            i ? "," : "", i, levels[i]);
        put_bytes(&list, row, levels[i] ? (size_t)size : 0);
    }
    const char *result = text("{\"friends\":[%.*s]}", SPAN_PRINT(buffer_span(&list)));
    buffer_free(&list);
    return result;
}

static void expect_friends_at(struct game *game, const uint32_t levels[FRIENDS])
{
    playlog_friends *friends = NULL;
    uint32_t next = 0;
    assert_ok(playlog_get_friends(game->client, game->gamer, &friends));
    for (uint32_t i = 0; i < FRIENDS; i++) {
        char presence[32];
        if (levels[i] == 0) continue;
        (void)snprintf(presence, sizeof presence, "Level %u", levels[i]);
        cr_assert(next < friends->count &&
                  strcmp(friends->items[next++]->presence_text, presence) == 0);
    }
    cr_assert_eq(friends->count, next);
    playlog_free(friends);
}

Test(idle_online, an_hour_among_busy_friends_records_only_what_changed)
{
    struct player pell = {.machine = "a"};
    struct proxy *proxy = open_behind_proxy(&pell, "1");
    uint32_t levels[FRIENDS]; /* 0 for one who is no friend just now */
    uint64_t seed = 1;
    size_t before = 0;
    for (uint32_t i = 0; i < FRIENDS; i++)
        levels[i] = 1 + i;
    for (uint32_t poll = 0; poll <= POLLS_AN_HOUR; poll++) {
        for (uint32_t i = 0; poll > 0 && i < FRIENDS_CHANGING; i++)
            levels[1 + random_below(&seed, FRIENDS - 1)] = random_below(&seed, 10);
        proxy_heal(proxy);
        proxy_inject(proxy, (struct proxy_fault){PROXY_ANSWER, "friends.list", 99,
                                                 .text = friends_at(levels)});
        poll_once(&pell);
        expect_friends_at(&pell.game, levels);
        if (poll == 0) before = bytes_logged(pell.game.client);
    }
    cr_expect_lt(bytes_logged(pell.game.client) - before, POLLS_AN_HOUR * 250);
    player_close(&pell);
    proxy_stop(proxy);
}
