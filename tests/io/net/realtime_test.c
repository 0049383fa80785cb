#include "tests/io/net/given_line.h"

#include <sodium.h>

#define SETTINGS                                                                                \
    "{'kind':'player','maxGamers':4,'privateSlots':0,'allowJoinInProgress':true,'properties':[" \
    "null,null,null,null,null,null,null,null]}"

#include <stdlib.h>

LINE_SUITE(line_realtime);

struct peer {
    struct line *line;
    line_account accounts[PLAYLOG_PLAYERS_MAX];
    uint8_t machine[MACHINE_ID_SIZE];
    const char *match;
};

/* It creates a match if it is given none. */
static struct peer peer_in(const char *gamertag, const char *match)
{
    struct player who = new_account(gamertag);
    struct peer peer = {.line = direct_line()};
    peer.accounts[0] = sign_in_as(peer.line, &who, 0);
    struct line_request request = {
        .account = peer.accounts[0],
        .operation = match ? "sessions.join" : "sessions.create",
        .participants = {peer.accounts[0]},
    };
    const char *arguments = match ? text("{'session':'%s'}", match) : SETTINGS;
    const struct news *entered = await_tag(peer.line, submit(peer.line, request, arguments));
    cr_assert_str_eq(verdict_of(entered), "OK");
    peer.match = string_at(entered->result, "session");
    const char *digits = string_at(entered->result, "machine");
    cr_assert_eq(sodium_hex2bin(peer.machine, MACHINE_ID_SIZE, digits, 32, NULL, NULL, NULL), 0);

    uint64_t tag = new_tag();
    cr_assert(line_relay_open(peer.line, tag, span_of(peer.match), peer.accounts));
    cr_assert_eq(await_tag(peer.line, tag)->kind, NEWS_RELAY_UP);
    return peer;
}

static void expect_datagram(const struct peer *to, const struct peer *from, const char *content)
{
    const struct news *news = await_news(to->line, NEWS_DATAGRAM);
    cr_expect(span_equal(buffer_span(&news->bytes), span_of(content)));
    cr_expect_arr_eq(news->machine, from->machine, MACHINE_ID_SIZE);
}

static void expect_passage(const struct peer *from, const struct peer *to, const char *content)
{
    cr_assert(line_relay_send(from->line, to->machine, span_of(content)));
    expect_datagram(to, from, content);
}

Test(line_realtime, hints_come_for_everything_at_first_and_then_by_topic)
{
    struct player pell = new_account("Pell");
    struct player wren = new_player("Wren");
    struct line *line = direct_line();
    line_account account = sign_in_as(line, &pell, 0);
    cr_expect_eq(await_news(line, NEWS_HINT)->topics, 15);
    cr_expect(line_has_event_channel(line, account));

    ok(&wren, "friends.add", "{'gamertag':'Pell'}");
    const struct news *hint = await_news(line, NEWS_HINT);
    cr_expect_eq(hint->topics, NEWS_OF_FRIENDS);
    cr_expect_eq(hint->account, account);
}

Test(line_realtime, a_variable_turns_the_event_channel_off)
{
    struct player pell = new_account("Pell");
    setenv("CNA_GAMER_SERVICES_EVENTS", "0", 1);
    struct line *line = proxied_line();
    line_account account = sign_in_as(line, &pell, 0);
    for (int i = 0; i < 20; i++)
        expect_working(line, account);
    cr_expect_eq(proxy_count(network, EVENTS_ROUTE), 0);
}

Test(line_realtime, the_event_channel_follows_a_renewal_and_a_restart)
{
    speed_up(100);
    struct player pell = new_account("Pell");
    struct line *line = direct_line();
    line_account account = sign_in_as(line, &pell, 0);
    await_news(line, NEWS_HINT);

    pass_seconds(4000);
    expect_working(line, account);
    cr_expect_eq(await_news(line, NEWS_HINT)->topics, 15);

    server_kill();
    server_return();
    cr_expect_eq(await_news(line, NEWS_HINT)->topics, 15);
    cr_expect(line_has_event_channel(line, account));
}

Test(line_realtime, datagrams_pass_both_ways_and_bad_ones_are_dropped_at_once)
{
    static const uint8_t nobody[MACHINE_ID_SIZE];
    struct peer host = peer_in("Pell", NULL);
    struct peer guest = peer_in("Wren", host.match);
    cr_expect_not(line_relay_send(host.line, guest.machine, span_of("")));
    cr_expect_not(line_relay_send(host.line, guest.machine, span_of(filler(4097))));
    cr_expect_not(line_relay_send(host.line, nobody, span_of("lost")));
    expect_passage(&host, &guest, filler(4096));
    expect_passage(&guest, &host, "x");

    cr_assert(line_relay_send(guest.line, host.machine, span_of("goodbye")));
    line_relay_close(guest.line);
    cr_expect_not(line_relay_send(guest.line, host.machine, span_of("too late")));
    expect_datagram(&host, &guest, "goodbye");
}

Test(line_realtime, a_flood_is_paced_and_bounded_and_keeps_its_order)
{
    struct peer host = peer_in("Pell", NULL);
    struct peer guest = peer_in("Wren", host.match);
    int taken = 0;
    while (line_relay_send(host.line, guest.machine, span_of(text("%d", taken))))
        cr_assert_lt(++taken, 5000);
    cr_assert_geq(taken, 512);
    /* Large ones too: 1.2 MB in all, which unpaced would pass the rate of bytes. */
    const char *large = filler(4096);
    for (int i = 0; i < 300; i++)
        cr_assert(line_relay_send(guest.line, host.machine, span_of(large)));

    for (int i = 0; i < taken; i++)
        expect_datagram(&guest, &host, text("%d", i));
    for (int i = 0; i < 300; i++)
        expect_datagram(&host, &guest, large);
    cr_expect_eq(count_news(host.line, NEWS_RELAY_DOWN) + count_news(guest.line, NEWS_RELAY_DOWN),
                 0);
}

Test(line_realtime, the_relay_comes_back_with_the_server)
{
    struct peer host = peer_in("Pell", NULL);
    struct peer guest = peer_in("Wren", host.match);
    server_kill();
    await_news(host.line, NEWS_RELAY_DOWN);
    cr_expect_not(line_relay_send(host.line, guest.machine, span_of("lost")));
    server_return();
    await_news(host.line, NEWS_RELAY_UP);
    await_news(guest.line, NEWS_RELAY_UP);
    expect_passage(&host, &guest, "again");
}

Test(line_realtime, the_relay_is_given_up_after_a_refusal_or_in_time)
{
    speed_up(100);
    struct player pell = new_account("Pell");
    struct line *line = direct_line();
    line_account accounts[PLAYLOG_PLAYERS_MAX] = {sign_in_as(line, &pell, 0)};
    server_kill();
    cr_assert(line_relay_open(line, new_tag(), span_of(NO_ID), accounts));
    expect_verdict(await_news(line, NEWS_RELAY_LOST), "NETWORK");

    server_return();
    speed_up(1);
    line = direct_line();
    accounts[0] = restore_one(line);
    cr_assert(line_relay_open(line, new_tag(), span_of(NO_ID), accounts));
    expect_verdict(await_news(line, NEWS_RELAY_LOST), "NOT_FOUND");
}
