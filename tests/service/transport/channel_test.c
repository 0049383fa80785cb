#include "tests/service/transport/probes.h"

#define OPEN_CHANNELS "cna_connections{surface='events'}"

SERVICE_SUITE(event_channel);

static const char *hello_of(const struct player *player)
{
    return double_quoted(
        text("{'v':1,'id':'hi','game':'%s','token':'%s'}", player->game, player->token));
}

static struct raw_connection upgraded(void)
{
    struct raw_connection connection = server_connect(NULL);
    cr_assert(raw_upgrade(&connection, EVENTS_ROUTE));
    return connection;
}

static void expect_hello_dropped(const char *hello)
{
    struct raw_connection connection = say_hello(EVENTS_ROUTE, hello);
    cr_expect(raw_ends_silently(&connection), "%s", hello);
    raw_close(&connection);
}

Test(event_channel, a_hint_reaches_every_channel_of_its_account_and_no_other)
{
    start_patient_server(NULL);
    admin("title", "other", "Other");
    struct player ada = new_player("Ada");
    struct player bob = new_player("Bob");
    struct player bob_elsewhere = signed_in(&bob, "other");
    struct raw_connection own = say_hello(EVENTS_ROUTE, hello_of(&ada));
    expect_at(read_json_message(&own), "",
              "{'v':1,'id':'hi','error':'OK',"
              "'result':{'topics':['invitations','messages','friends','party']}}");
    struct raw_connection channels[] = {open_events(&bob), open_events(&bob_elsewhere)};

    ok(&ada, "friends.add", "{'gamertag':'Bob'}");
    for (size_t i = 0; i < COUNT_OF(channels); i++) {
        expect_at(read_json_message(&channels[i]), "", "{'v':1,'topics':['friends']}");
        hang_up(&channels[i]);
    }
    expect_alive_and_quiet(&own);
    raw_close(&own);
}

enum {
    CAUSES = 600
};

/* Returns the hint that has the message, after many that the peer has not read. */
static const struct json *overfill(const struct player *ada, struct raw_connection *channel)
{
    for (int i = 0; i < CAUSES; i++)
        ok(ada, "friends.remove", "{'gamertag':'Bob'}");
    ok(ada, "messages.send", "{'gamertags':['Bob'],'text':''}");
    ok(ada, "friends.remove", "{'gamertag':'Bob'}");

    int count = 1;
    const struct json *hint = read_json_message(channel);
    for (; !strstr(sorted_at(hint, "topics"), "messages"); count++)
        hint = read_json_message(channel);
    cr_expect_lt(count, CAUSES);
    return hint;
}

Test(event_channel, topics_merge_while_the_peer_does_not_read)
{
    start_patient_server(NULL);
    struct player ada = new_player("Ada");
    struct player bob = new_player("Bob");
    struct raw_connection channel = connect_narrowly();
    cr_assert(raw_upgrade(&channel, EVENTS_ROUTE));
    send_message(&channel, FRAME_TEXT, span_of(hello_of(&bob)));
    read_json_message(&channel);

    /* Now and then the kernel makes room in a full socket, and the message's hint goes alone. */
    const struct json *hint = overfill(&ada, &channel);
    for (int tries = 1; tries < 3 && json_count(json_at(hint, "topics")) == 1; tries++)
        hint = overfill(&ada, &channel);
    expect_at(hint, "", "{'v':1,'topics':['friends','messages']}");
    expect_alive_and_quiet(&channel);
    raw_close(&channel);
}

Test(event_channel, a_bad_hello_is_dropped_without_a_close_frame)
{
    start_patient_server(NULL);
    admin("title", "other", "Other");
    struct player ada = new_player("Ada");
    static const char *const starts[] = {
        "{'v':1,'id':'hi','game':'" GAME "','more':1,",
        "{'v':1,'id':'hi','id':'hi','game':'" GAME "',",
        "{'v':1,'game':'" GAME "',",
        "{'v':2,'id':'hi','game':'" GAME "',",
        "{'v':1.0,'id':'hi','game':'" GAME "',",
        "{'v':1,'id':'h i','game':'" GAME "',",
        "{'v':1,'id':'hi','game':7,",
        "{'v':1,'id':'hi','game':'other',",
        "[",
    };
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        expect_hello_dropped(text("%s'token':'%s'}", starts[i], ada.token));
    expect_hello_dropped("{'v':1,'id':'hi','game':'" GAME "','token':'" NO_SECRET "'}");
    expect_hello_dropped("");

    struct raw_connection binary = upgraded();
    send_message(&binary, FRAME_BINARY, span_of(hello_of(&ada)));
    expect_dropped(&binary);
}

Test(event_channel, a_hello_may_come_in_fragments_and_fill_1024_bytes)
{
    start_patient_server(NULL);
    struct player ada = new_player("Ada");
    const char *hello = text("%-1024s", hello_of(&ada));
    struct raw_connection connection = upgraded();
    cr_assert(raw_send_frame(&connection, FRAME_TEXT, (struct span){hello, 10}));
    expect_alive_and_quiet(&connection);
    send_message(&connection, FRAME_CONTINUATION, span_of(hello + 10));
    expect_has(read_json_message(&connection), "", "{'error':'OK'}");
    raw_close(&connection);

    connection = say_hello(EVENTS_ROUTE, text("%s ", hello));
    expect_closed_with(&connection, 1009);
}

Test(event_channel, an_upgrade_needs_its_key_its_version_and_nothing_behind_it)
{
#define UPGRADE "GET " EVENTS_ROUTE " HTTP/1.1\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
#define KEY "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
    start_patient_server(NULL);
    struct raw_connection connection = server_connect(NULL);
    struct raw_response response = {0};
    send_text(&connection, UPGRADE KEY "Sec-WebSocket-Version: 8\r\n\r\n");
    cr_expect(raw_read_response(&connection, &response) && response.status == 400);
    send_text(&connection, UPGRADE "Sec-WebSocket-Version: 13\r\n\r\n");
    cr_expect(raw_read_response(&connection, &response) && response.status == 400);
    send_text(&connection, UPGRADE KEY "Sec-WebSocket-Version: 13\r\n\r\n\x81");
    expect_dropped(&connection);
}

Test(event_channel, pings_do_not_put_off_the_deadline_of_the_hello)
{
    start_with("--event-hello-timeout-ms", "100", "--messages-per-second", "1000000");
    struct raw_connection connection = upgraded();
    struct frame frame;
    int pongs = 0;
    while (pongs < 5000 && raw_send_frame(&connection, FRAME_FINAL | FRAME_PING, span_of("")) &&
           raw_read_frame(&connection, &frame)) {
        cr_assert_eq(frame.opcode, FRAME_PONG);
        pongs++;
        pause_ms(10);
    }
    expect_dropped(&connection);
}

Test(event_channel, a_data_message_after_the_hello_ends_it)
{
    start_patient_server(NULL);
    struct player ada = new_player("Ada");
    struct raw_connection connection = open_events(&ada);
    send_message(&connection, FRAME_BINARY, span_of("x"));
    expect_dropped(&connection);
}

Test(event_channel, an_account_has_eight_and_the_server_a_cap)
{
    start_with("--event-channels", "9");
    struct player ada = new_player("Ada");
    struct player bob = new_player("Bob");
    struct raw_connection connections[9];
    for (size_t i = 0; i < 8; i++)
        connections[i] = open_events(&ada);
    expect_hello_dropped(hello_of(&ada));
    connections[8] = open_events(&bob);
    expect_hello_dropped(hello_of(&bob));
    cr_expect_eq(metric("cna_refused_connections_total{surface='events'}"), 2);

    raw_close(&connections[3]);
    await_metric(OPEN_CHANNELS, 8);
    connections[3] = open_events(&ada);
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        raw_close(&connections[i]);
}

Test(event_channel, it_ends_once_its_token_is_dead)
{
    start_with("--token-recheck-ms", "10");
    struct player ada = new_player("Ada");
    struct player elsewhere = signed_in(&ada, GAME);
    struct raw_connection doomed = open_events(&ada);
    struct raw_connection spared = open_events(&elsewhere);
    ok(&ada, "auth.logout", "{}");
    expect_dropped(&doomed);
    cr_expect(raw_is_quiet(&spared, 50));
    raw_close(&spared);
}

Test(event_channel, a_quiet_peer_is_pinged_and_stays_only_while_it_answers)
{
    start_with("--idle-timeout-ms", "600");
    struct player ada = new_player("Ada");
    struct raw_connection connection = open_events(&ada);
    struct frame frame = {0};
    for (int i = 0; i < 3; i++) {
        cr_assert(raw_read_frame(&connection, &frame));
        cr_assert_eq(frame.opcode, FRAME_PING);
        if (i < 2) send_message(&connection, FRAME_PONG, frame.payload);
    }
    expect_dropped(&connection);
}

Test(event_channel, a_peer_that_pings_and_never_reads_is_dropped)
{
    start_with("--messages-per-second", "1000000");
    struct raw_connection connection = connect_narrowly();
    cr_assert(raw_upgrade(&connection, EVENTS_ROUTE));
    struct span payload = span_of(filler(125));
    for (int i = 0; i < 2000; i++)
        (void)raw_send_frame(&connection, FRAME_FINAL | FRAME_PING, payload);
    await_metric("cna_connections{surface='control'}", 0);
    raw_close(&connection);
}

/* A sanitizer's own memory would be counted too. */
#ifndef __SANITIZE_ADDRESS__
Test(event_channel, an_idle_one_takes_under_64_kib)
{
    start_with("--event-channels-per-account", "200");
    struct player ada = new_player("Ada");
    struct raw_connection connections[200];
    int64_t before_kib = server_kib();
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        connections[i] = open_events(&ada);
    cr_expect_lt(server_kib() - before_kib, 64 * (int64_t)COUNT_OF(connections));
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        raw_close(&connections[i]);
}
#endif
