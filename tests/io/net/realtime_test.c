#include "tests/io/net/given_connection.h"

#include <stdlib.h>

CONNECTION_SUITE(connection_realtime);

static struct peer peer_in(const char *gamertag, const char *match)
{
    return peer_on(direct_connection(), gamertag, match);
}

Test(connection_realtime, hints_come_for_everything_at_first_and_then_by_topic)
{
    struct player pell = new_account("Pell");
    struct player wren = new_player("Wren");
    struct connection *connection = direct_connection();
    account_handle account = sign_in_as(connection, &pell, 0);
    cr_expect_eq(await_response(connection, RESPONSE_HINT)->topics, 15);
    cr_expect(connection_has_event_channel(connection, account));

    ok(&wren, "friends.add", "{'gamertag':'Pell'}");
    const struct response *hint = await_response(connection, RESPONSE_HINT);
    cr_expect_eq(hint->topics, TOPIC_FRIENDS);
    cr_expect_eq(hint->account, account);
}

Test(connection_realtime, a_variable_turns_the_event_channel_off)
{
    struct player pell = new_account("Pell");
    setenv("CNA_GAMER_SERVICES_EVENTS", "0", 1);
    struct connection *connection = proxied_connection();
    account_handle account = sign_in_as(connection, &pell, 0);
    for (int i = 0; i < 20; i++)
        expect_working(connection, account);
    cr_expect_eq(proxy_count(network, EVENTS_ROUTE), 0);
}

Test(connection_realtime, the_event_channel_follows_a_renewal_and_a_restart)
{
    speed_up(100);
    struct player pell = new_account("Pell");
    struct connection *connection = direct_connection();
    account_handle account = sign_in_as(connection, &pell, 0);
    await_response(connection, RESPONSE_HINT);

    pass_seconds(4000);
    expect_working(connection, account);
    cr_expect_eq(await_response(connection, RESPONSE_HINT)->topics, 15);

    server_kill();
    server_return();
    cr_expect_eq(await_response(connection, RESPONSE_HINT)->topics, 15);
    cr_expect(connection_has_event_channel(connection, account));
}

Test(connection_realtime, datagrams_pass_both_ways_and_bad_ones_are_dropped_at_once)
{
    static const uint8_t nobody[PROTOCOL_ID_SIZE];
    struct peer host = peer_in("Pell", NULL);
    struct peer guest = peer_in("Wren", host.match);
    cr_expect_not(connection_relay_send(host.connection, guest.machine, span_of("")));
    cr_expect_not(connection_relay_send(host.connection, guest.machine, span_of(filler(4097))));
    cr_expect_not(connection_relay_send(host.connection, nobody, span_of("lost")));
    expect_passage(&host, &guest, filler(4096));
    expect_passage(&guest, &host, "x");

    cr_assert(connection_relay_send(guest.connection, host.machine, span_of("goodbye")));
    connection_relay_close(guest.connection);
    cr_expect_not(connection_relay_send(guest.connection, host.machine, span_of("too late")));
    expect_datagram(&host, &guest, "goodbye");
}

Test(connection_realtime, a_flood_is_paced_and_bounded_and_keeps_its_order)
{
    struct peer host = peer_in("Pell", NULL);
    struct peer guest = peer_in("Wren", host.match);
    int taken = 0;
    while (connection_relay_send(host.connection, guest.machine, span_of(text("%d", taken))))
        cr_assert_lt(++taken, 5000);
    cr_assert_geq(taken, 512);
    /* These come to 1.2 MB, which without pacing would exceed the relay's rate of bytes. */
    const char *large = filler(4096);
    for (int i = 0; i < 300; i++)
        cr_assert(connection_relay_send(guest.connection, host.machine, span_of(large)));

    for (int i = 0; i < taken; i++)
        expect_datagram(&guest, &host, text("%d", i));
    for (int i = 0; i < 300; i++)
        expect_datagram(&host, &guest, large);
    cr_expect_eq(count_responses(host.connection, RESPONSE_RELAY_DOWN) +
                     count_responses(guest.connection, RESPONSE_RELAY_DOWN),
                 0);
}

Test(connection_realtime, the_relay_comes_back_with_the_server)
{
    struct peer host = peer_in("Pell", NULL);
    struct peer guest = peer_in("Wren", host.match);
    server_kill();
    await_response(host.connection, RESPONSE_RELAY_DOWN);
    cr_expect_not(connection_relay_send(host.connection, guest.machine, span_of("lost")));
    server_return();
    await_response(host.connection, RESPONSE_RELAY_UP);
    await_response(guest.connection, RESPONSE_RELAY_UP);
    expect_passage(&host, &guest, "again");
}

Test(connection_realtime, the_relay_is_given_up_after_a_refusal_or_in_time)
{
    speed_up(100);
    struct player pell = new_account("Pell");
    struct connection *connection = direct_connection();
    account_handle accounts[PLAYLOG_PLAYERS_MAX] = {sign_in_as(connection, &pell, 0)};
    server_kill();
    cr_assert(connection_relay_open(connection, new_tag(), span_of(NO_ID), accounts));
    expect_status(await_response(connection, RESPONSE_RELAY_LOST), "NETWORK");

    server_return();
    speed_up(1);
    connection = direct_connection();
    accounts[0] = restore_one(connection);
    cr_assert(connection_relay_open(connection, new_tag(), span_of(NO_ID), accounts));
    expect_status(await_response(connection, RESPONSE_RELAY_LOST), "NOT_FOUND");
}
