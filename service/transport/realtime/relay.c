/* The WebSocket that carries datagrams between the machines of a match. */
#include "io/json/writer.h"
#include "io/net/relay_frame.h"
#include "service/transport/realtime/websocket.h"

struct relay_connection {
    struct websocket socket;
    struct relay_address address;
    bool is_registered;
    bool holds_grant;
    uint64_t grant;
};

static int compare_addresses(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct relay_address));
}

static void **machines_of(const struct relay_connection *relay)
{
    return &relay->socket.connection->server->machines;
}

static struct relay_connection *relay_at(const struct relay_connection *asker,
                                         const struct relay_address *address)
{
    char *found = tree_find(address, machines_of(asker), compare_addresses);
    return found ? (struct relay_connection *)(found - offsetof(struct relay_connection, address))
                 : NULL;
}

/* Returns the connection of another machine of the sender's match, or NULL. */
static struct relay_connection *receiver_at(const struct relay_connection *sender,
                                            const uint8_t machine[PROTOCOL_ID_SIZE])
{
    struct relay_address destination = sender->address;
    memcpy(destination.machine, machine, PROTOCOL_ID_SIZE);
    struct relay_connection *receiver = relay_at(sender, &destination);
    return receiver == sender ? NULL : receiver;
}

static void pass_on(const struct relay_connection *sender, struct relay_connection *receiver,
                    struct span payload)
{
    char room[RELAY_FRAME_MAX];
    struct relay_frame frame = {.payload = payload};
    memcpy(frame.machine, sender->address.machine, PROTOCOL_ID_SIZE);
    websocket_send(&receiver->socket, WSLAY_BINARY_FRAME, relay_frame_encode(&frame, room));
}

/* Voice is of no use when it is late, and must not fill the queue that would close a receiver. */
static void multicast(struct relay_connection *sender, const struct relay_multicast *it,
                      size_t counted)
{
    size_t weight = relay_multicast_weight(it);
    if (weight > counted) sender->socket.second_bytes += weight - counted;
    for (uint32_t i = 0; i < it->to.count; i++) {
        struct relay_connection *receiver = receiver_at(sender, it->to.ids[i]);
        if (receiver && !client_connection_has_output(receiver->socket.connection))
            pass_on(sender, receiver, it->payload);
    }
}

static void forward(struct websocket *socket, bool is_binary, struct span message)
{
    struct relay_connection *sender = (struct relay_connection *)socket;
    struct relay_multicast several;
    struct relay_frame frame;
    if (is_binary && relay_multicast_decode(message, &several)) {
        multicast(sender, &several, message.size);
    } else if (is_binary && relay_frame_decode(message, &frame) == RELAY_VALID) {
        struct relay_connection *receiver = receiver_at(sender, frame.machine);
        if (receiver) pass_on(sender, receiver, frame.payload);
    } else {
        websocket_close(socket, WSLAY_CODE_PROTOCOL_ERROR);
    }
}

static void put_welcome(struct buffer *out, const struct relay_address *address)
{
    struct json_writer json = json_writer_of(out, JSON_COMPACT);
    json_begin_object(&json);
    json_put_hex(json_key(&json, "session"),
                 (struct span){(char *)address->match, PROTOCOL_ID_SIZE});
    json_put_hex(json_key(&json, "machine"),
                 (struct span){(char *)address->machine, PROTOCOL_ID_SIZE});
    json_begin_array(json_key(&json, "capabilities"));
    json_put_text(&json, "enet-datagrams");
    json_end_array(&json);
    json_put_int(json_key(&json, "maxDatagramBytes"), PROTOCOL_DATAGRAM_SIZE_MAX);
    json_put_int(json_key(&json, "maxQueuedFrames"), PROTOCOL_RELAY_QUEUE_MAX);
    json_end_object(&json);
    put_byte(out, '\0');
}

static void register_machine(struct relay_connection *relay)
{
    const struct http_server *server = relay->socket.connection->server;
    struct buffer welcome = {0};
    put_welcome(&welcome, &relay->address);
    relay->is_registered = !welcome.failed &&
                           server->metrics.open[SURFACE_RELAY] < server->limits.relays &&
                           !relay_at(relay, &relay->address) &&
                           tsearch(&relay->address, machines_of(relay), compare_addresses);
    if (relay->is_registered)
        websocket_welcome(&relay->socket, welcome.data, server->limits.grant_recheck_ms);
    else
        websocket_refuse(&relay->socket);
    buffer_free(&welcome);
}

/* Ends the grant. If another request is still queued, this is tried again when that is back. */
static void return_grant(struct relay_connection *relay)
{
    struct client_connection *connection = relay->socket.connection;
    if (!relay->holds_grant || connection->has_queued_request) return;
    relay->holds_grant = false;
    client_connection_submit(connection, REQUEST_END_GRANT)->grant = relay->grant;
}

static void left(struct websocket *socket)
{
    struct relay_connection *relay = (struct relay_connection *)socket;
    if (relay->is_registered) tdelete(&relay->address, machines_of(relay), compare_addresses);
    relay->is_registered = false;
    return_grant(relay);
}

static void completed(struct websocket *socket, const struct server_request *request)
{
    struct relay_connection *relay = (struct relay_connection *)socket;
    bool is_hello = request->kind == REQUEST_REDEEM;
    if (is_hello && request->code == CODE_OK) {
        relay->holds_grant = true;
        relay->grant = request->grant;
        memcpy(relay->address.match, request->match, PROTOCOL_ID_SIZE);
        memcpy(relay->address.machine, request->machine, PROTOCOL_ID_SIZE);
    }

    if (socket->stage == WEBSOCKET_LEFT)
        return_grant(relay);
    else if (is_hello && request->code == CODE_OK)
        register_machine(relay);
    else if (is_hello || is_revocation(request))
        websocket_close(socket, WSLAY_CODE_POLICY_VIOLATION);
}

static void recheck(struct websocket *socket)
{
    const struct relay_connection *relay = (struct relay_connection *)socket;
    client_connection_submit(socket->connection, REQUEST_CHECK_GRANT)->grant = relay->grant;
}

const struct websocket_endpoint relay_endpoint = {
    .size = sizeof(struct relay_connection),
    .surface = SURFACE_RELAY,
    .secret_key = "ticket",
    .hello_request = REQUEST_REDEEM,
    .message_size_max = RELAY_FRAME_MAX,
    /* This suffices for the highest rate on a slow path. More would only hide a stalled peer. */
    .backlog_bytes = 131072,
    .sends_close_codes = true,
    .completed = completed,
    .recheck = recheck,
    .message = forward,
    .left = left,
};
