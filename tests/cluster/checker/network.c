#include "tests/cluster/checker/network.h"

#include "tests/cluster/checker/run.h"
#include "tests/service/support/sockets.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    HELD_POLL_MS = 20
};

/* This is a listener, or a connection that one has accepted. Each has a thread. */
struct routed_socket {
    struct route route;
    int socket;
};

struct direction {
    int sender;
    int receiver;
    int input;
    int output;
    bool is_held; /* Something waits at `input` for a cut to end. */
};

static _Atomic uint32_t unreachable_from[PARTY_COUNT];
static atomic_bool delivers_held;

void network_cut(uint32_t senders, uint32_t receivers)
{
    for (int party = 0; party < PARTY_COUNT; party++) {
        if (senders & 1U << party) unreachable_from[party] |= receivers;
    }
}

void network_heal(bool delivers)
{
    delivers_held = delivers;
    for (int party = 0; party < PARTY_COUNT; party++)
        unreachable_from[party] = 0;
}

/* Passes on what waits, unless there is a cut. Returns false at the end of the connection. */
static bool pass_on(struct direction *direction)
{
    bool was_held = direction->is_held;
    direction->is_held = unreachable_from[direction->sender] & 1U << direction->receiver;
    if (direction->is_held) return true;
    if (was_held && !delivers_held) return false;
    char bytes[1 << 16];
    ssize_t size = socket_receive(direction->input, bytes, sizeof bytes);
    return size > 0 && socket_send(direction->output, (struct span){bytes, (size_t)size}) == size;
}

static void carry(const struct route *route, int caller, int callee)
{
    struct direction both[] = {{route->from, route->to, caller, callee, false},
                               {route->to, route->from, callee, caller, false}};
    for (;;) {
        struct pollfd watched[COUNT_OF(both)];
        for (size_t i = 0; i < COUNT_OF(both); i++)
            watched[i] = (struct pollfd){both[i].is_held ? -1 : both[i].input, POLLIN, 0};
        poll(watched, COUNT_OF(both), both[0].is_held || both[1].is_held ? HELD_POLL_MS : -1);
        for (size_t i = 0; i < COUNT_OF(both); i++) {
            if ((both[i].is_held || watched[i].revents) && !pass_on(&both[i])) return;
        }
    }
}

static bool dial(int socket, const struct route *route)
{
    struct sockaddr_in address = loopback_at(route->port);
    return inet_pton(AF_INET, route->host, &address.sin_addr) == 1 &&
           connect(socket, (struct sockaddr *)&address, sizeof address) == 0;
}

static void *serve_connection(void *argument)
{
    struct routed_socket *caller = argument;
    struct route *route = &caller->route;
    int callee = socket_open();
    if ((!route->choose || route->choose(route, caller->socket)) && dial(callee, route) &&
        socket_set(callee, IPPROTO_TCP, TCP_NODELAY, 1) &&
        socket_set(caller->socket, IPPROTO_TCP, TCP_NODELAY, 1))
        carry(route, caller->socket, callee);
    /* A child that was forked just as the socket was accepted may have it too. */
    shutdown(caller->socket, SHUT_RDWR);
    socket_close(caller->socket);
    socket_close(callee);
    free(caller);
    return NULL;
}

static void start_serving(void *(*serve)(void *), struct route route, int socket)
{
    struct routed_socket *routed = malloc(sizeof *routed);
    if (!routed || socket == NO_SOCKET) violation("a proxy is out of memory or sockets");
    *routed = (struct routed_socket){route, socket};
    start_thread(serve, routed);
}

static void *serve_listener(void *argument)
{
    const struct routed_socket *listener = argument;
    for (;;)
        start_serving(serve_connection, listener->route, socket_accept(listener->socket));
    return NULL;
}

uint16_t network_add_route(struct route route)
{
    uint16_t port = 0;
    start_serving(serve_listener, route, socket_listen(&port));
    return port;
}
