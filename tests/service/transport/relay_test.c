#include "io/net/relay_frame.h"
#include "tests/service/transport/machines.h"

#include <sodium.h>

#define OPEN_RELAYS "cna_connections{surface='relay'}"

SERVICE_SUITE(relay_transport);

static struct machine ada;
static struct machine bob;

static void plug_in_both(void)
{
    ada = new_host("Ada");
    bob = new_guest("Bob", &ada);
    plug_in(&ada);
    plug_in(&bob);
}

static void unplug_both(void)
{
    raw_close(&ada.connection);
    raw_close(&bob.connection);
}

Test(relay_transport, datagrams_arrive_in_order_under_the_name_of_their_sender)
{
    start_patient_server(NULL);
    plug_in_both();
    struct buffer burst = {0};
    for (int i = 0; i < 200; i++)
        put_frame(&burst, FRAME_FINAL | FRAME_BINARY, frame_with(bob.id, text("%d", i)));
    cr_assert(raw_send(&ada.connection, buffer_span(&burst)));
    for (int i = 0; i < 200; i++)
        expect_relayed(&bob, &ada, text("%d", i));
    buffer_free(&burst);

    struct span largest = frame_with(ada.id, filler(PAYLOAD_MAX));
    cr_assert(raw_send_frame(&bob.connection, FRAME_BINARY, (struct span){largest.data, 5}));
    send_message(&bob.connection, FRAME_CONTINUATION,
                 (struct span){largest.data + 5, largest.size - 5});
    expect_relayed(&ada, &bob, filler(PAYLOAD_MAX));
    unplug_both();
}

Test(relay_transport, a_frame_right_behind_the_hello_waits_for_the_welcome)
{
    start_patient_server(NULL);
    ada = new_host("Ada");
    bob = new_guest("Bob", &ada);
    plug_in(&bob);
    struct buffer both = {0};
    put_frame(&both, FRAME_FINAL | FRAME_TEXT, span_of(hello_with(new_ticket(&ada))));
    put_frame(&both, FRAME_FINAL | FRAME_BINARY, frame_with(bob.id, filler(2000)));
    ada.connection = server_connect(NULL);
    cr_assert(raw_upgrade(&ada.connection, RELAY_ROUTE) &&
              raw_send(&ada.connection, buffer_span(&both)));

    expect_at(read_json_message(&ada.connection), "",
              "{'v':1,'id':'hi','error':'OK','result':{'session':'%s','machine':'%s',"
              "'capabilities':['enet-datagrams'],'maxDatagramBytes':4096,'maxQueuedFrames':64}}",
              ada.match, ada.id);
    expect_relayed(&bob, &ada, filler(2000));
    buffer_free(&both);
    unplug_both();
}

Test(relay_transport, frames_for_oneself_the_absent_or_another_match_vanish)
{
    start_patient_server(NULL);
    ada = new_host("Ada");
    bob = new_guest("Bob", &ada);
    struct machine outsider = new_host("Cy");
    plug_in(&ada);
    plug_in(&outsider);
    const char *const destinations[] = {ada.id, bob.id, outsider.id, NO_ID};
    for (size_t i = 0; i < COUNT_OF(destinations); i++)
        send_datagram(&ada, destinations[i], "lost");

    expect_alive_and_quiet(&ada.connection);
    expect_alive_and_quiet(&outsider.connection);
    plug_in(&bob);
    expect_alive_and_quiet(&bob.connection);
    raw_close(&outsider.connection);
    unplug_both();
}

Test(relay_transport, each_fault_of_a_hello_has_its_code)
{
    start_patient_server(NULL);
    expect_hello_closed("{", 1002);
    expect_hello_closed("[1,2,3,4]", 1002);
    expect_hello_closed("{'v':1,'id':'a','game':'g'}", 1002);
    expect_hello_closed("{'v':1,'id':'a','game':'g','token':'" NO_SECRET "'}", 1002);
    expect_hello_closed("{'v':1,'id':'a','game':'g','ticket':'" NO_SECRET "','x':0}", 1002);
    expect_hello_closed("{'v':1,'v':1,'id':'a','game':'g','ticket':'" NO_SECRET "'}", 1002);
    expect_hello_closed("{'v':'1','id':'a','game':'g','ticket':'" NO_SECRET "'}", 1002);
    expect_hello_closed("\xff", 1007);
    expect_hello_closed("", 1008);
    expect_hello_closed("{'v':1,'id':'','game':'g','ticket':'" NO_SECRET "'}", 1008);
    expect_hello_closed("{'v':1,'id':'a','game':null,'ticket':'" NO_SECRET "'}", 1008);
    expect_hello_closed(hello_with(NO_ID), 1008);
    expect_hello_closed(hello_with(NO_SECRET), 1008);
    expect_hello_closed(text("%-1025s", hello_with(NO_SECRET)), 1009);

    struct raw_connection connection = server_connect(NULL);
    cr_assert(raw_upgrade(&connection, RELAY_ROUTE));
    send_message(&connection, FRAME_BINARY, span_of(hello_with(NO_SECRET)));
    expect_closed_with(&connection, 1002);
}

static void expect_message_closes(uint8_t opcode, struct span message, uint16_t code)
{
    plug_in(&ada);
    send_message(&ada.connection, opcode, message);
    expect_closed_with(&ada.connection, code);
}

Test(relay_transport, each_fault_of_a_frame_has_its_code)
{
    start_patient_server(NULL);
    ada = new_host("Ada");
    expect_message_closes(FRAME_TEXT, span_of("words"), 1002);
    expect_message_closes(FRAME_TEXT, span_of("\xc0"), 1007);
    expect_message_closes(FRAME_BINARY, span_of("CNR"), 1002);
    expect_message_closes(FRAME_BINARY, frame_with(NO_ID, ""), 1002);
    expect_message_closes(FRAME_BINARY, frame_with(repeated("0", "", 32), "x"), 1002);
    expect_message_closes(FRAME_BINARY, frame_with(NO_ID, filler(PAYLOAD_MAX + 1)), 1009);
    for (size_t i = 0; i < sizeof PREAMBLE; i++) {
        struct span frame = frame_with(NO_ID, "x");
        frame_bytes[i] ^= 2;
        expect_message_closes(FRAME_BINARY, frame, 1002);
    }

    plug_in(&ada);
    send_text(&ada.connection, "\x82\x01x"); /* This frame is not masked. */
    struct frame frame = {0};
    cr_expect(raw_read_frame(&ada.connection, &frame) && frame.opcode == FRAME_CLOSE);
    expect_dropped(&ada.connection);
}

Test(relay_transport, a_late_hello_is_dropped)
{
    start_with("--relay-hello-timeout-ms", "50");
    struct raw_connection connection = server_connect(NULL);
    cr_assert(raw_upgrade(&connection, RELAY_ROUTE));
    expect_dropped(&connection);
}

Test(relay_transport, a_second_connection_or_a_full_relay_spends_the_ticket)
{
    start_with("--relay-connections", "2");
    ada = new_host("Ada");
    bob = new_guest("Bob", &ada);
    struct machine late = new_guest("Cy", &ada);
    plug_in(&ada);
    const char *second = hello_with(new_ticket(&ada));
    expect_hello_closed(second, 1008);
    plug_in(&bob);
    expect_hello_closed(hello_with(new_ticket(&late)), 1008);
    send_datagram(&bob, ada.id, "still there");
    expect_relayed(&ada, &bob, "still there");

    hang_up(&ada.connection);
    await_metric(OPEN_RELAYS, 1);
    expect_hello_closed(second, 1008);
    unplug_both();
}

/* A machine may hold 8 grants and tickets, so any that were kept would soon stop it. */
Test(relay_transport, every_grant_is_returned_however_its_connection_ends)
{
    start_with("--grant-recheck-ms", "1");
    ada = new_host("Ada");
    for (int i = 0; i < 10; i++) {
        plug_in(&ada);
        expect_hello_closed(hello_with(new_ticket(&ada)), 1008);
        raw_close(&ada.connection);
        await_metric(OPEN_RELAYS, 0);
    }
}

Test(relay_transport, a_machine_that_loses_its_grant_is_closed)
{
    start_with("--grant-recheck-ms", "10");
    plug_in_both();
    ok(&bob.owner, "sessions.leave", "{'session':'%s'}", bob.match);
    expect_closed_with(&bob.connection, 1008);
    cr_expect(raw_is_quiet(&ada.connection, 50));
    unplug_both();
}

/* Sends the frames in one write, so that they fall into one second. */
static void send_burst(struct raw_connection *connection, uint8_t first_byte, struct span payload,
                       int count)
{
    struct buffer burst = {0};
    for (int i = 0; i < count; i++)
        put_frame(&burst, first_byte, payload);
    cr_assert(raw_send(connection, buffer_span(&burst)));
    buffer_free(&burst);
}

Test(relay_transport, the_message_after_512_in_a_second_closes_the_sender)
{
    start_patient_server(NULL);
    plug_in_both();
    send_burst(&ada.connection, FRAME_FINAL | FRAME_BINARY, frame_with(bob.id, "x"), 513);
    expect_closed_with(&ada.connection, 1008);
    for (int i = 0; i < 512; i++)
        expect_relayed(&bob, &ada, "x");
    expect_alive_and_quiet(&bob.connection);
    unplug_both();
}

Test(relay_transport, bytes_control_frames_and_empty_fragments_count_too)
{
    start_with("--bytes-per-second", "10000");
    plug_in_both();
    send_burst(&ada.connection, FRAME_FINAL | FRAME_BINARY, frame_with(NO_ID, filler(4000)), 3);
    expect_closed_with(&ada.connection, 1008);

    send_burst(&bob.connection, FRAME_BINARY, span_of(""), 1);
    send_burst(&bob.connection, FRAME_CONTINUATION, span_of(""), 600);
    expect_closed_with(&bob.connection, 1008);

    struct raw_connection unknown = server_connect(NULL);
    cr_assert(raw_upgrade(&unknown, RELAY_ROUTE));
    send_burst(&unknown, FRAME_FINAL | FRAME_PONG, span_of(""), 513);
    expect_closed_with(&unknown, 1008);
}

Test(relay_transport, the_rates_start_again_each_second)
{
    start_with("--messages-per-second", "1");
    ada = new_host("Ada");
    plug_in(&ada);
    expect_alive_and_quiet(&ada.connection);
    cr_expect(raw_is_quiet(&ada.connection, 1010));
    expect_alive_and_quiet(&ada.connection);
    raw_close(&ada.connection);
}

enum {
    FLOOD_FRAMES = 250 /* This is within the sender's rates. */
};

static void given_a_receiver_that_does_not_read(void)
{
    ada = new_host("Ada");
    bob = new_guest("Bob", &ada);
    plug_in(&ada);
    bob.connection = connect_narrowly();
    cr_assert(raw_upgrade(&bob.connection, RELAY_ROUTE));
    send_message(&bob.connection, FRAME_TEXT, span_of(hello_with(new_ticket(&bob))));
    read_json_message(&bob.connection);
}

static void flood_a_receiver_that_does_not_read(void)
{
    given_a_receiver_that_does_not_read();
    send_burst(&ada.connection, FRAME_FINAL | FRAME_BINARY, frame_with(bob.id, filler(PAYLOAD_MAX)),
               FLOOD_FRAMES);
    expect_alive_and_quiet(&ada.connection);
}

Test(relay_transport, a_slow_receiver_is_closed_and_its_sender_is_not)
{
    start_patient_server(NULL);
    flood_a_receiver_that_does_not_read();
    struct frame frame = {0};
    int count = 0;
    while (raw_read_message(&bob.connection, &frame) && frame.opcode == FRAME_BINARY)
        count++;
    cr_expect_eq(frame_close_code(&frame), 1008);
    cr_expect_lt(count, FLOOD_FRAMES - 64);
    unplug_both();
}

/* Builds a multicast in frame_bytes, to Bob and to a machine that is not there. */
static struct span multicast_with(const char *payload)
{
    struct relay_multicast multicast = {{2, {{7}}}, span_of(payload)};
    cr_assert_eq(sodium_hex2bin(multicast.to.ids[1], 16, bob.id, 32, NULL, NULL, NULL), 0);
    return relay_multicast_encode(&multicast, (char *)frame_bytes);
}

Test(relay_transport, a_multicast_arrives_as_a_datagram_and_a_long_one_is_a_fault)
{
    start_patient_server(NULL);
    plug_in_both();
    send_message(&ada.connection, FRAME_BINARY, multicast_with("hello"));
    expect_relayed(&bob, &ada, "hello");
    struct span longest = multicast_with(filler(RELAY_MULTICAST_PAYLOAD_MAX));
    send_message(&ada.connection, FRAME_BINARY, (struct span){longest.data, longest.size + 1});
    expect_closed_with(&ada.connection, 1002);
    expect_alive_and_quiet(&bob.connection);
    raw_close(&bob.connection);
}

Test(relay_transport, a_slow_receiver_loses_multicasts_and_stays)
{
    enum {
        COPIES = 31,
        MESSAGES = 110 /* Their copies are within the sender's rates. */
    };
    start_patient_server(NULL);
    given_a_receiver_that_does_not_read();
    struct relay_multicast multicast = {{.count = COPIES},
                                        span_of(filler(RELAY_MULTICAST_PAYLOAD_MAX))};
    for (size_t i = 0; i < COPIES; i++)
        cr_assert_eq(sodium_hex2bin(multicast.to.ids[i], 16, bob.id, 32, NULL, NULL, NULL), 0);
    send_burst(&ada.connection, FRAME_FINAL | FRAME_BINARY,
               relay_multicast_encode(&multicast, (char *)frame_bytes), MESSAGES);
    send_datagram(&ada, bob.id, "last");
    expect_alive_and_quiet(&ada.connection);

    struct frame frame = {0};
    int count = 0;
    while (raw_read_message(&bob.connection, &frame) &&
           frame.payload.size > RELAY_MULTICAST_PAYLOAD_MAX)
        count++;
    cr_expect(span_equal(frame.payload, frame_with(ada.id, "last")));
    cr_expect(count > 0 && count < COPIES * MESSAGES, "%d", count);
    unplug_both();
}

Test(relay_transport, a_receiver_that_never_takes_its_close_frame_is_dropped)
{
    start_with("--close-timeout-ms", "50");
    flood_a_receiver_that_does_not_read();
    await_metric(OPEN_RELAYS, 1);
    raw_close(&bob.connection);
    plug_in(&bob);
    send_datagram(&ada, bob.id, "again");
    expect_relayed(&bob, &ada, "again");
    unplug_both();
}

Test(relay_transport, a_stop_says_that_the_server_is_going_away)
{
    start_patient_server(NULL);
    plug_in_both();
    server_stop();
    expect_closed_with(&ada.connection, 1001);
    unplug_both();
}
