/* The WebSocket that carries datagrams between the machines of a match. */
#include "io/json/writer.h"
#include "io/net/relay_frame.h"
#include "service/executor/ephemeral.h"
#include "service/links/links.h"
#include "service/transport/realtime/websocket.h"

struct relay_connection {
    struct websocket socket;
    struct relay_address address;
    bool is_registered;
    bool holds_grant;
    uint64_t grant;
    struct grant_copy grant_copy; /* A cluster's next writer learns of the grant from this. */
};

int relay_compare_addresses(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct relay_address));
}

static struct http_server *server_of(const struct relay_connection *relay)
{
    return relay->socket.connection->server;
}

static struct relay_connection *relay_at(const struct http_server *server,
                                         const struct relay_address *address)
{
    char *found = tree_find(address, &server->machines, relay_compare_addresses);
    return found ? (struct relay_connection *)(found - offsetof(struct relay_connection, address))
                 : NULL;
}

void relay_visit_machines(const struct http_server *server,
                          void (*visit)(void *context, const struct relay_address *machine),
                          void *context)
{
    const struct client_connection *connection = NULL;
    LIST_FOREACH (connection, &server->connections, siblings) {
        if (connection->surface != SURFACE_RELAY) continue;
        const struct relay_connection *relay = connection->state;
        if (relay->is_registered) visit(context, &relay->address);
    }
}

/* Voice is of no use when it is late, and must not fill the queue that would close a receiver. */
bool relay_deliver(struct http_server *server, const struct relay_datagram *datagram)
{
    struct relay_connection *receiver = relay_at(server, &datagram->to);
    if (!receiver) return false;
    if (datagram->is_urgent && client_connection_has_output(receiver->socket.connection))
        return true;
    char room[RELAY_FRAME_MAX];
    struct relay_frame frame = {.payload = datagram->payload};
    memcpy(frame.machine, datagram->from, PROTOCOL_ID_SIZE);
    websocket_send(&receiver->socket, WSLAY_BINARY_FRAME, relay_frame_encode(&frame, room));
    return true;
}

/* Sends to another machine of the sender's match, which may be on another node. */
static void pass_on(const struct relay_connection *sender, const uint8_t machine[PROTOCOL_ID_SIZE],
                    struct span payload, bool is_urgent)
{
    if (memcmp(machine, sender->address.machine, PROTOCOL_ID_SIZE) == 0) return;
    struct relay_datagram datagram = {sender->address, .is_urgent = is_urgent, .payload = payload};
    memcpy(datagram.to.machine, machine, PROTOCOL_ID_SIZE);
    memcpy(datagram.from, sender->address.machine, PROTOCOL_ID_SIZE);
    struct http_server *server = server_of(sender);
    if (!relay_deliver(server, &datagram) && server->links)
        links_send_datagram(server->links, &datagram);
}

static void multicast(struct relay_connection *sender, const struct relay_multicast *it,
                      size_t counted)
{
    size_t weight = relay_multicast_weight(it);
    if (weight > counted) sender->socket.second_bytes += weight - counted;
    for (uint32_t i = 0; i < it->to.count; i++)
        pass_on(sender, it->to.ids[i], it->payload, true);
}

static void forward(struct websocket *socket, bool is_binary, struct span message)
{
    struct relay_connection *sender = (struct relay_connection *)socket;
    struct relay_multicast several;
    struct relay_frame frame;
    if (is_binary && relay_multicast_decode(message, &several))
        multicast(sender, &several, message.size);
    else if (is_binary && relay_frame_decode(message, &frame) == RELAY_VALID)
        pass_on(sender, frame.machine, frame.payload, false);
    else
        websocket_close(socket, WSLAY_CODE_PROTOCOL_ERROR);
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

static bool is_on_any_relay(const struct http_server *server, const struct relay_address *machine)
{
    return relay_at(server, machine) ||
           (server->links && links_have_machine(server->links, machine));
}

static void register_machine(struct relay_connection *relay)
{
    struct http_server *server = server_of(relay);
    uint32_t recheck_ms = server->limits.grant_recheck_ms;
    if (server->links && recheck_ms > GRANT_REPORT_MS_MAX) recheck_ms = GRANT_REPORT_MS_MAX;
    struct buffer welcome = {0};
    put_welcome(&welcome, &relay->address);
    relay->is_registered = !welcome.failed &&
                           server->metrics.open[SURFACE_RELAY] < server->limits.relays &&
                           !is_on_any_relay(server, &relay->address) &&
                           tsearch(&relay->address, &server->machines, relay_compare_addresses);
    if (relay->is_registered && server->links)
        links_announce_machine(server->links, &relay->address, true);
    if (relay->is_registered)
        websocket_welcome(&relay->socket, welcome.data, recheck_ms);
    else
        websocket_refuse(&relay->socket);
    buffer_free(&welcome);
}

static void submit_grant(const struct relay_connection *relay, enum server_request_kind kind)
{
    struct server_request *request = client_connection_submit(relay->socket.connection, kind);
    request->grant = relay->grant;
    if (server_of(relay)->links)
        put_bytes(&request->body, relay->grant_copy.bytes, relay->grant_copy.size);
}

/* Ends the grant. If another request is still queued, this is tried again when that is back. */
static void return_grant(struct relay_connection *relay)
{
    struct client_connection *connection = relay->socket.connection;
    if (!relay->holds_grant || connection->has_queued_request) return;
    relay->holds_grant = false;
    submit_grant(relay, REQUEST_END_GRANT);
}

static void left(struct websocket *socket)
{
    struct relay_connection *relay = (struct relay_connection *)socket;
    struct http_server *server = server_of(relay);
    if (relay->is_registered) tdelete(&relay->address, &server->machines, relay_compare_addresses);
    if (relay->is_registered && server->links)
        links_announce_machine(server->links, &relay->address, false);
    relay->is_registered = false;
    return_grant(relay);
}

static void completed(struct websocket *socket, const struct server_request *request)
{
    struct relay_connection *relay = (struct relay_connection *)socket;
    bool is_hello = request->kind == REQUEST_REDEEM;
    if (request->kind != REQUEST_END_GRANT && request->code != CODE_INTERNAL_ERROR)
        relay->grant = request->grant;
    if (is_hello && request->code == CODE_OK) {
        relay->holds_grant = true;
        struct buffer copy = buffer_over(relay->grant_copy.bytes, sizeof relay->grant_copy.bytes);
        put_bytes(&copy, request->response.data, request->response.size);
        relay->grant_copy.size = copy.size;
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
    submit_grant((struct relay_connection *)socket, REQUEST_CHECK_GRANT);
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
