#include "io/simulation/transport.h"

#include "io/net/realtime/channel.h"
#include "io/system.h"

#include <stdlib.h>

/* It is a transfer's handle. A stream's unread messages wait in the transfer's body. */
struct linked_transfer {
    struct linked_transfer *next;
    struct link_transport *owner;
    struct transfer *transfer;
    int64_t number;
    bool has_said_hello;
};

static void send_about(const struct linked_transfer *linked, enum link_kind kind, int64_t detail,
                       struct span data)
{
    const struct network_port *port = &linked->owner->port;
    port->send(port->context, &(struct link_message){kind, {linked->number, detail}, data});
}

static bool start_transfer(void *state, struct transfer *transfer,
                           const struct transfer_options *options)
{
    struct link_transport *owner = state;
    struct linked_transfer *linked = malloc(sizeof *linked);
    if (!linked) return false;
    *linked = (struct linked_transfer){owner->transfers, owner, transfer, ++owner->last_number, 0};
    owner->transfers = linked;
    transfer->handle = linked;

    if (options->kind == TRANSFER_POST) {
        send_about(linked, NET_POST, options->post.timeout_ms, options->post.body);
    } else if (options->kind == TRANSFER_STREAM) {
        send_about(linked, NET_CONNECT, 0, (struct span){0});
    } else {
        struct buffer wanted = {0};
        put_span(&wanted, span_of(options->download.hash));
        put_span(&wanted, span_of(options->download.token));
        send_about(linked, NET_DOWNLOAD, 0, buffer_span(&wanted));
        buffer_free(&wanted);
    }
    return true;
}

static void end_transfer(void *state, struct transfer *transfer)
{
    struct linked_transfer *linked = transfer->handle;
    struct linked_transfer **place = &((struct link_transport *)state)->transfers;
    while (*place != linked)
        place = &(*place)->next;
    *place = linked->next;
    if (linked->has_said_hello) send_about(linked, NET_END, 0, (struct span){0});
    free(linked);
}

void link_transport_receive(struct link_transport *transport, const struct link_message *message)
{
    const struct linked_transfer *linked = transport->transfers;
    while (linked && linked->number != message->numbers[0])
        linked = linked->next;
    if (!linked) return;
    struct transfer *transfer = linked->transfer;
    transport->has_activity = true;
    if (message->kind == NET_MESSAGE) {
        put_varint(&transfer->body, (uint64_t)message->numbers[1]);
        put_span(&transfer->body, message->data);
        return;
    }
    transfer->state = (enum transfer_state)message->numbers[1];
    transfer->http_status = (long)message->numbers[2];
    put_bytes(&transfer->body, message->data.data, message->data.size);
    if (transfer->state != TRANSFER_DONE)
        error_format(&transfer->failure, PLAYLOG_NETWORK, "the simulated server is out of reach");
}

static void service_channel(struct realtime_channel *channel)
{
    struct linked_transfer *linked = channel->stream.handle;
    if (!linked->has_said_hello) channel_say_hello(channel);
    linked->has_said_hello = true;
    for (struct reader unread = reader_of(buffer_span(&channel->stream.body)); unread.left > 0;) {
        enum channel_message_kind kind = (enum channel_message_kind)get_varint(&unread);
        channel_receive(channel, kind, get_span(&unread));
    }
    buffer_rewind(&channel->stream.body, 0);
}

static void send_on_channel(struct realtime_channel *channel, enum channel_message_kind kind,
                            struct span message)
{
    send_about(channel->stream.handle, NET_MESSAGE, kind, message);
}

static void close_channel(struct realtime_channel *channel)
{
    (void)channel;
}

static void wait_for_activity(void *state, int64_t until_ns)
{
    struct link_transport *transport = state;
    if (!transport->has_activity && until_ns > clock_steady_ns())
        transport->port.wait(transport->port.context, until_ns);
    transport->has_activity = false;
}

playlog_result simulated_open(const struct transport *transport,
                              const struct configuration *configuration, void **state,
                              playlog_error *error)
{
    (void)configuration;
    (void)error;
    *state = (struct transport *)transport;
    return PLAYLOG_OK;
}

void simulated_ignore(void *state)
{
    (void)state;
}

int64_t simulated_now_ns(void *state)
{
    (void)state;
    return clock_steady_ns();
}

struct link_transport link_transport_of(struct network_port port)
{
    /* Messages pass whole, so nothing reads or writes a stream's bytes. */
    static const struct framing framing = {service_channel, send_on_channel, close_channel};
    struct transport transport = {
        .is_threadless = true,
        .framing = &framing,
        .open = simulated_open,
        .close = simulated_ignore,
        .start = start_transfer,
        .end = end_transfer,
        .wait = wait_for_activity,
        .wake = simulated_ignore,
        .now_ns = simulated_now_ns,
    };
    return (struct link_transport){.transport = transport, .port = port};
}
