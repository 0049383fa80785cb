#include "tests/service/transport/probes.h"

#define OPEN_CHANNELS "cna_connections{surface='events'}"

SERVICE_SUITE(event_channel);

static const char *hello_of(const struct player *player)
{
    return double_quoted(
        text("{'v':1,'id':'hi','game':'%s','token':'%s'}", player->game, player->token));
}

static struct link upgraded(void)
{
    struct link link = server_connect(NULL);
    cr_assert(link_upgrade(&link, EVENTS_ROUTE));
    return link;
}

static void expect_hello_dropped(const char *hello)
{
    struct link link = say_hello(EVENTS_ROUTE, hello);
    cr_expect(link_ends_silently(&link), "%s", hello);
    link_close(&link);
}

Test(event_channel, a_hint_reaches_every_channel_of_its_account_and_no_other)
{
    start_patient_server(NULL);
    admin("title", "other", "Other");
    struct player ada = new_player("Ada");
    struct player bob = new_player("Bob");
    struct player bob_elsewhere = signed_in(&bob, "other");
    struct link own = say_hello(EVENTS_ROUTE, hello_of(&ada));
    expect_at(read_json_message(&own), "",
              "{'v':1,'id':'hi','error':'OK',"
              "'result':{'topics':['invitations','messages','friends','party']}}");
    struct link channels[] = {open_events(&bob), open_events(&bob_elsewhere)};

    ok(&ada, "friends.add", "{'gamertag':'Bob'}");
    for (size_t i = 0; i < COUNT_OF(channels); i++) {
        expect_at(read_json_message(&channels[i]), "", "{'v':1,'topics':['friends']}");
        hang_up(&channels[i]);
    }
    expect_alive_and_quiet(&own);
    link_close(&own);
}

Test(event_channel, topics_merge_while_the_peer_does_not_read)
{
    enum {
        CAUSES = 600
    };
    start_patient_server(NULL);
    struct player ada = new_player("Ada");
    struct player bob = new_player("Bob");
    struct link channel = connect_narrowly();
    cr_assert(link_upgrade(&channel, EVENTS_ROUTE));
    send_message(&channel, FRAME_TEXT, span_of(hello_of(&bob)));
    read_json_message(&channel);

    for (int i = 0; i < CAUSES; i++)
        ok(&ada, "friends.remove", "{'gamertag':'Bob'}");
    ok(&ada, "messages.send", "{'gamertags':['Bob'],'text':''}");
    ok(&ada, "friends.remove", "{'gamertag':'Bob'}");

    int count = 1;
    const struct json *hint = read_json_message(&channel);
    for (; !strstr(sorted_at(hint, "topics"), "messages"); count++)
        hint = read_json_message(&channel);
    expect_at(hint, "", "{'v':1,'topics':['friends','messages']}");
    cr_expect_lt(count, CAUSES);
    expect_alive_and_quiet(&channel);
    link_close(&channel);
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

    struct link binary = upgraded();
    send_message(&binary, FRAME_BINARY, span_of(hello_of(&ada)));
    expect_dropped(&binary);
}

Test(event_channel, a_hello_may_come_in_fragments_and_fill_1024_bytes)
{
    start_patient_server(NULL);
    struct player ada = new_player("Ada");
    const char *hello = text("%-1024s", hello_of(&ada));
    struct link link = upgraded();
    cr_assert(link_send_frame(&link, FRAME_TEXT, (struct span){hello, 10}));
    expect_alive_and_quiet(&link);
    send_message(&link, FRAME_CONTINUATION, span_of(hello + 10));
    expect_has(read_json_message(&link), "", "{'error':'OK'}");
    link_close(&link);

    link = say_hello(EVENTS_ROUTE, text("%s ", hello));
    expect_closed_with(&link, 1009);
}

Test(event_channel, an_upgrade_needs_its_key_its_version_and_nothing_behind_it)
{
#define UPGRADE "GET " EVENTS_ROUTE " HTTP/1.1\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
#define KEY "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
    start_patient_server(NULL);
    struct link link = server_connect(NULL);
    struct raw_response response = {0};
    send_text(&link, UPGRADE KEY "Sec-WebSocket-Version: 8\r\n\r\n");
    cr_expect(link_read_response(&link, &response) && response.status == 400);
    send_text(&link, UPGRADE "Sec-WebSocket-Version: 13\r\n\r\n");
    cr_expect(link_read_response(&link, &response) && response.status == 400);
    send_text(&link, UPGRADE KEY "Sec-WebSocket-Version: 13\r\n\r\n\x81");
    expect_dropped(&link);
}

Test(event_channel, pings_do_not_put_off_the_deadline_of_the_hello)
{
    start_with("--event-hello-timeout-ms", "100", "--messages-per-second", "1000000");
    struct link link = upgraded();
    struct frame frame;
    int pongs = 0;
    while (pongs < 5000 && link_send_frame(&link, FRAME_FINAL | FRAME_PING, span_of("")) &&
           link_read_frame(&link, &frame)) {
        cr_assert_eq(frame.opcode, FRAME_PONG);
        pongs++;
        pause_ms(10);
    }
    expect_dropped(&link);
}

Test(event_channel, a_data_message_after_the_hello_ends_it)
{
    start_patient_server(NULL);
    struct player ada = new_player("Ada");
    struct link link = open_events(&ada);
    send_message(&link, FRAME_BINARY, span_of("x"));
    expect_dropped(&link);
}

Test(event_channel, an_account_has_eight_and_the_server_a_cap)
{
    start_with("--event-channels", "9");
    struct player ada = new_player("Ada");
    struct player bob = new_player("Bob");
    struct link links[9];
    for (size_t i = 0; i < 8; i++)
        links[i] = open_events(&ada);
    expect_hello_dropped(hello_of(&ada));
    links[8] = open_events(&bob);
    expect_hello_dropped(hello_of(&bob));
    cr_expect_eq(metric("cna_refused_connections_total{surface='events'}"), 2);

    link_close(&links[3]);
    await_metric(OPEN_CHANNELS, 8);
    links[3] = open_events(&ada);
    for (size_t i = 0; i < COUNT_OF(links); i++)
        link_close(&links[i]);
}

Test(event_channel, it_ends_once_its_token_is_dead)
{
    start_with("--token-recheck-ms", "10");
    struct player ada = new_player("Ada");
    struct player elsewhere = signed_in(&ada, GAME);
    struct link doomed = open_events(&ada);
    struct link spared = open_events(&elsewhere);
    ok(&ada, "auth.logout", "{}");
    expect_dropped(&doomed);
    cr_expect(link_is_quiet(&spared, 50));
    link_close(&spared);
}

Test(event_channel, a_quiet_peer_is_pinged_and_stays_only_while_it_answers)
{
    start_with("--idle-timeout-ms", "600");
    struct player ada = new_player("Ada");
    struct link link = open_events(&ada);
    struct frame frame = {0};
    for (int i = 0; i < 3; i++) {
        cr_assert(link_read_frame(&link, &frame));
        cr_assert_eq(frame.opcode, FRAME_PING);
        if (i < 2) send_message(&link, FRAME_PONG, frame.payload);
    }
    expect_dropped(&link);
}

Test(event_channel, a_peer_that_pings_and_never_reads_is_dropped)
{
    start_with("--messages-per-second", "1000000");
    struct link link = connect_narrowly();
    cr_assert(link_upgrade(&link, EVENTS_ROUTE));
    struct span payload = span_of(filler(125));
    for (int i = 0; i < 2000; i++)
        (void)link_send_frame(&link, FRAME_FINAL | FRAME_PING, payload);
    await_metric("cna_connections{surface='control'}", 0);
    link_close(&link);
}

/* A sanitizer's own memory would be counted too. */
#ifndef __SANITIZE_ADDRESS__
Test(event_channel, an_idle_one_takes_under_64_kib)
{
    start_with("--event-channels-per-account", "200");
    struct player ada = new_player("Ada");
    struct link links[200];
    int64_t before_kib = server_kib();
    for (size_t i = 0; i < COUNT_OF(links); i++)
        links[i] = open_events(&ada);
    cr_expect_lt(server_kib() - before_kib, 64 * (int64_t)COUNT_OF(links));
    for (size_t i = 0; i < COUNT_OF(links); i++)
        link_close(&links[i]);
}
#endif
