#include "service/transport/realtime/relay.h"

#include "io/json/writer.h"
#include "io/net/relay_frame.h"
#include "service/transport/net/tree.h"

/* With the match in the key, no frame can find a machine of another. */
struct seat {
    uint8_t match[WIRE_ID_SIZE];
    uint8_t machine[WIRE_ID_SIZE];
};

struct relay {
    struct websocket socket;
    struct seat seat;
    bool is_seated;
    bool holds_grant;
    uint64_t grant;
};

static int compare_seats(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct seat));
}

static void **machines_of(const struct relay *relay)
{
    return &relay->socket.connection->transport->machines;
}

static struct relay *relay_in_seat(const struct relay *asker, const struct seat *seat)
{
    char *found = tree_find(seat, machines_of(asker), compare_seats);
    return found ? (struct relay *)(found - offsetof(struct relay, seat)) : NULL;
}

static void forward(struct websocket *socket, bool is_binary, struct span message)
{
    const struct relay *sender = (struct relay *)socket;
    struct relay_frame frame;
    if (!is_binary || relay_frame_decode(message, &frame) != RELAY_SOUND) {
        websocket_close(socket, WSLAY_CODE_PROTOCOL_ERROR);
        return;
    }
    struct seat destination = sender->seat;
    memcpy(destination.machine, frame.machine, WIRE_ID_SIZE);
    struct relay *receiver = relay_in_seat(sender, &destination);
    if (!receiver || receiver == sender) return;

    char room[RELAY_FRAME_MAX];
    memcpy(frame.machine, sender->seat.machine, WIRE_ID_SIZE);
    websocket_send(&receiver->socket, WSLAY_BINARY_FRAME, relay_frame_encode(&frame, room));
}

static void put_welcome(struct buffer *out, const struct seat *seat)
{
    struct json_writer json = json_writer_of(out, JSON_COMPACT);
    json_begin_object(&json);
    json_put_hex(json_key(&json, "session"), (struct span){(char *)seat->match, WIRE_ID_SIZE});
    json_put_hex(json_key(&json, "machine"), (struct span){(char *)seat->machine, WIRE_ID_SIZE});
    json_begin_array(json_key(&json, "capabilities"));
    json_put_text(&json, "enet-datagrams");
    json_end_array(&json);
    json_put_int(json_key(&json, "maxDatagramBytes"), RELAY_PAYLOAD_MAX);
    json_put_int(json_key(&json, "maxQueuedFrames"), QUEUED_FRAMES_MAX);
    json_end_object(&json);
    put_byte(out, '\0');
}

static void take_seat(struct relay *relay)
{
    const struct http_server *transport = relay->socket.connection->transport;
    struct buffer welcome = {0};
    put_welcome(&welcome, &relay->seat);
    relay->is_seated = !welcome.failed &&
                       transport->tally.open[SURFACE_RELAY] < transport->limits.relays &&
                       !relay_in_seat(relay, &relay->seat) &&
                       tsearch(&relay->seat, machines_of(relay), compare_seats);
    if (relay->is_seated)
        websocket_welcome(&relay->socket, welcome.data, transport->limits.grant_recheck_ms);
    else
        websocket_turn_away(&relay->socket);
    buffer_free(&welcome);
}

/* If the desk has another errand of this connection, this is tried again when that is back. */
static void return_grant(struct relay *relay)
{
    struct client_connection *connection = relay->socket.connection;
    if (!relay->holds_grant || connection->is_asking) return;
    relay->holds_grant = false;
    client_connection_ask(connection, REQUEST_END_GRANT)->grant = relay->grant;
}

static void left(struct websocket *socket)
{
    struct relay *relay = (struct relay *)socket;
    if (relay->is_seated) tdelete(&relay->seat, machines_of(relay), compare_seats);
    relay->is_seated = false;
    return_grant(relay);
}

static void answered(struct websocket *socket, const struct server_request *errand)
{
    struct relay *relay = (struct relay *)socket;
    bool is_hello = errand->kind == REQUEST_REDEEM;
    if (is_hello && errand->code == CODE_OK) {
        relay->holds_grant = true;
        relay->grant = errand->grant;
        memcpy(relay->seat.match, errand->match, WIRE_ID_SIZE);
        memcpy(relay->seat.machine, errand->machine, WIRE_ID_SIZE);
    }

    if (socket->stage == WEBSOCKET_LEFT)
        return_grant(relay);
    else if (is_hello && errand->code == CODE_OK)
        take_seat(relay);
    else if (is_hello || is_revocation(errand))
        websocket_close(socket, WSLAY_CODE_POLICY_VIOLATION);
}

static void recheck(struct websocket *socket)
{
    const struct relay *relay = (struct relay *)socket;
    client_connection_ask(socket->connection, REQUEST_CHECK_GRANT)->grant = relay->grant;
}

static uint32_t hello_timeout_ms(const struct http_server_limits *limits)
{
    return limits->relay_hello_ms;
}

const struct endpoint relay_endpoint = {
    .size = sizeof(struct relay),
    .surface = SURFACE_RELAY,
    .secret_key = "ticket",
    .hello_errand = REQUEST_REDEEM,
    .message_size_max = RELAY_FRAME_MAX,
    /* Enough for the highest rate over a slow path. More would only hide a stall from the queue. */
    .backlog_bytes = 131072,
    .sends_close_codes = true,
    .hello_timeout_ms = hello_timeout_ms,
    .answered = answered,
    .recheck = recheck,
    .message = forward,
    .left = left,
};
