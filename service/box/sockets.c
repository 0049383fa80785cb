#include "service/box/sockets.h"

#include "io/net/relay_frame.h"
#include "io/system.h"

#include <stdio.h>

#define GRANT_RECHECK_NS (5 * SECOND_NS)
#define TOKEN_RECHECK_NS (60 * SECOND_NS)

void box_socket_open(struct box_sockets *sockets, struct box_socket *socket)
{
    struct box_socket **end = &sockets->first;
    while (*end)
        end = &(*end)->next;
    *socket = (struct box_socket){.stage = BOX_SOCKET_AWAITS_HELLO};
    *end = socket;
}

/* Asks the real server about the socket's secret or grant, and returns whether it agrees. */
static bool ask_server(struct box_sockets *sockets, struct box_socket *socket,
                       enum server_request_kind kind)
{
    struct server_request request = {.kind = kind, .grant = socket->grant};
    memcpy(request.game, socket->hello.game, sizeof request.game);
    memcpy(request.secret, socket->hello.secret, sizeof request.secret);
    box_serve(sockets->box, &request, NULL, NULL);
    bool is_ok = request.code == CODE_OK;
    if (is_ok && kind == REQUEST_CHECK_TOKEN) socket->account = request.account;
    if (is_ok && kind == REQUEST_REDEEM) {
        socket->grant = request.grant;
        memcpy(socket->address.match, request.match, PROTOCOL_ID_SIZE);
        memcpy(socket->address.machine, request.machine, PROTOCOL_ID_SIZE);
    }
    socket->recheck_at_ns =
        clock_steady_ns() + (socket->is_relay ? GRANT_RECHECK_NS : TOKEN_RECHECK_NS);
    server_request_free(&request);
    return is_ok;
}

void box_socket_end(struct box_sockets *sockets, struct box_socket *socket)
{
    if (socket->stage == BOX_SOCKET_ENDED) return;
    if (socket->grant != 0) ask_server(sockets, socket, REQUEST_END_GRANT);
    struct box_socket **place = &sockets->first;
    while (*place != socket)
        place = &(*place)->next;
    *place = socket->next;
    socket->stage = BOX_SOCKET_ENDED;
    sockets->ended(socket);
}

void box_sockets_end(struct box_sockets *sockets, bool has_crashed)
{
    while (sockets->first) {
        if (has_crashed) sockets->first->grant = 0;
        box_socket_end(sockets, sockets->first);
    }
}

void box_socket_recheck(struct box_sockets *sockets, struct box_socket *socket)
{
    if (socket->stage != BOX_SOCKET_WELCOMED || clock_steady_ns() < socket->recheck_at_ns) return;
    if (!ask_server(sockets, socket, socket->is_relay ? REQUEST_CHECK_GRANT : REQUEST_CHECK_TOKEN))
        box_socket_end(sockets, socket);
}

uint32_t box_sockets_hint(struct box_sockets *sockets, struct account_hint hint)
{
    struct buffer text = {0};
    put_hint(&text, hint.topics);
    uint32_t count = 0;
    for (struct box_socket *socket = sockets->first; socket; socket = socket->next) {
        if (!box_socket_is_event_channel(socket) || socket->account != hint.account) continue;
        sockets->send(socket, false, buffer_span(&text));
        count++;
    }
    buffer_free(&text);
    return count;
}

static struct box_socket *relay_at(const struct box_sockets *sockets,
                                   const struct relay_address *address)
{
    for (struct box_socket *socket = sockets->first; socket; socket = socket->next) {
        if (socket->stage == BOX_SOCKET_WELCOMED && socket->is_relay &&
            memcmp(&socket->address, address, sizeof *address) == 0)
            return socket;
    }
    return NULL;
}

static bool receive_hello(struct box_sockets *sockets, struct box_socket *socket,
                          struct span message)
{
    socket->is_relay = hello_read(message, "ticket", &socket->hello) == HELLO_VALID;
    if (!socket->is_relay && hello_read(message, "token", &socket->hello) != HELLO_VALID)
        return false;

    /* As on the real server, a machine is turned away while its earlier socket is still open. */
    if (!ask_server(sockets, socket, socket->is_relay ? REQUEST_REDEEM : REQUEST_CHECK_TOKEN) ||
        (socket->is_relay && relay_at(sockets, &socket->address))) {
        box_socket_end(sockets, socket);
        return true;
    }
    char welcome[160];
    (void)snprintf(welcome, sizeof welcome,
                   "{\"v\":1,\"id\":\"%s\",\"error\":\"OK\",\"result\":{}}", socket->hello.id);
    socket->stage = BOX_SOCKET_WELCOMED;
    sockets->send(socket, false, span_of(welcome));
    return true;
}

static bool forward(struct box_sockets *sockets, const struct box_socket *sender,
                    struct span message)
{
    struct relay_frame frame;
    if (relay_frame_decode(message, &frame) != RELAY_VALID) return false;
    struct relay_address address = sender->address;
    memcpy(address.machine, frame.machine, PROTOCOL_ID_SIZE);
    struct box_socket *receiver = relay_at(sockets, &address);
    char room[RELAY_FRAME_MAX];
    memcpy(frame.machine, sender->address.machine, PROTOCOL_ID_SIZE);
    if (receiver) sockets->send(receiver, true, relay_frame_encode(&frame, room));
    return true;
}

bool box_socket_receive(struct box_sockets *sockets, struct box_socket *socket, bool is_binary,
                        struct span message)
{
    if (socket->stage == BOX_SOCKET_ENDED) return true;
    if (socket->stage == BOX_SOCKET_AWAITS_HELLO)
        return !is_binary && receive_hello(sockets, socket, message);
    return socket->is_relay && is_binary && forward(sockets, socket, message);
}
