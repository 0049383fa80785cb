/* The machines of a match may be on different nodes. */
#include "io/net/relay_frame.h"
#include "tests/cluster/support/nodes.h"
#include "tests/service/transport/machines.h"

CLUSTER_SUITE(cluster_relay);

/* Datagrams are lost until the sender's node has heard where the receiver is. */
static void await_path(struct machine *from, struct machine *to)
{
    do
        send_datagram(from, to->id, "probe");
    while (raw_is_quiet(&to->connection, 20));
    send_datagram(from, to->id, "done");
    for (struct frame frame = {0}; !span_equal(frame.payload, frame_with(from->id, "done"));)
        cr_assert(raw_read_message(&to->connection, &frame) && frame.opcode == FRAME_BINARY);
}

static void expect_stream(struct machine *from, struct machine *to)
{
    await_path(from, to);
    for (int i = 0; i < 50; i++)
        send_datagram(from, to->id, text("%d%s", i, filler((size_t)i * 80)));
    for (int i = 0; i < 50; i++)
        expect_relayed(to, from, text("%d%s", i, filler((size_t)i * 80)));
}

static void expect_voice(struct machine *from, struct machine *first, struct machine *second)
{
    struct relay_multicast multicast = {{.count = 2}, span_of("voice")};
    cr_assert(bytes_of_hex(span_of(first->id), multicast.to.ids[0], PROTOCOL_ID_SIZE) &&
              bytes_of_hex(span_of(second->id), multicast.to.ids[1], PROTOCOL_ID_SIZE));
    send_message(&from->connection, FRAME_BINARY,
                 relay_multicast_encode(&multicast, (char *)frame_bytes));
    expect_relayed(first, from, "voice");
    expect_relayed(second, from, "voice");
}

/* A machine may hold eight grants and tickets, so this shows how many the writer knows of. */
static int count_tickets_left(const struct machine *machine)
{
    ok(&machine->owner, "sessions.touch", "{'session':'%s'}", machine->match);
    pass_seconds(61); /* Its earlier tickets expire. */
    ok(&machine->owner, "sessions.touch", "{'session':'%s'}", machine->match);
    pause_ms(100);
    int count = 0;
    while (
        strcmp(call(&machine->owner, "sessions.relayTicket",
                    "{'session':'%s','participants':['%s']}", machine->match, machine->owner.token)
                   .code,
               "OK") == 0)
        count++;
    return count;
}

Test(cluster_relay, datagrams_and_voice_cross_nodes_and_outlast_the_writer)
{
    database_open_alone(&database);
    start_nodes(3, WORDS("--grant-recheck-ms", "20"));
    talk_to(&nodes[1]);
    struct machine bob = new_host("Bob");
    const char *ticket = new_ticket(&bob);
    bob.connection = open_relay(GAME, ticket);
    talk_to(&nodes[0]);
    struct machine ada = new_guest("Ada", &bob);
    plug_in(&ada);
    talk_to(&nodes[2]);
    struct machine cy = new_guest("Cy", &bob);
    plug_in(&cy);
    ok(&cy.owner, "sessions.touch", "{'session':'%s'}", cy.match);

    expect_stream(&bob, &ada);
    expect_stream(&bob, &cy);
    expect_stream(&ada, &cy);
    expect_stream(&cy, &bob);
    expect_voice(&bob, &ada, &cy);
    expect_hello_closed(hello_with(ticket), 1008);
    expect_hello_closed(hello_with(new_ticket(&bob)), 1008);

    node_stop(&nodes[0]);
    expect_closed_with(&ada.connection, 1001);
    expect_stream(&cy, &bob);
    /* The grants of both nodes are checked by the next writer, whichever of them that is. */
    await_writer(NULL);
    ok(&cy.owner, "sessions.leave", "{'session':'%s'}", cy.match);
    expect_closed_with(&cy.connection, 1008);
    await_that(count_tickets_left(&bob) == 7);
    expect_alive_and_quiet(&bob.connection);
    raw_close(&bob.connection);
}
