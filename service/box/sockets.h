/*
 * Stands in for a server's two WebSockets, in a box. It forwards whole messages by itself, but the
 * real server checks its tokens, redeems its tickets and keeps its grants.
 */
#ifndef SERVICE_BOX_SOCKETS_H
#define SERVICE_BOX_SOCKETS_H

#include "service/box/box.h"
#include "service/transport/realtime/hello.h"

/* The server's end of an event channel or of the relay. It must not move until it has ended. */
struct box_socket {
    struct box_socket *next;
    enum {
        BOX_SOCKET_AWAITS_HELLO,
        BOX_SOCKET_WELCOMED,
        BOX_SOCKET_ENDED,
    } stage;
    bool is_relay;
    struct websocket_hello hello;
    uint32_t account;
    uint64_t grant;
    struct relay_address address;
    int64_t recheck_at_ns;
};

struct box_sockets {
    struct server_box *box;
    void (*send)(struct box_socket *socket, bool is_binary, struct span message);
    void (*ended)(struct box_socket *socket); /* It must not free the socket. */
    struct box_socket *first;                 /* The list has those that have not ended. */
};

void box_socket_open(struct box_sockets *sockets, struct box_socket *socket);

/* Takes a game's message, which may end the socket. Returns false if it breaks the protocol. */
bool box_socket_receive(struct box_sockets *sockets, struct box_socket *socket, bool is_binary,
                        struct span message);

/* If it is time, asks whether the socket's token or grant still holds, and otherwise ends it. */
void box_socket_recheck(struct box_sockets *sockets, struct box_socket *socket);

/* These end one socket, and all. A server that has crashed has forgotten its grants. */
void box_socket_end(struct box_sockets *sockets, struct box_socket *socket);
void box_sockets_end(struct box_sockets *sockets, bool has_crashed);

/* Sends a hint on each event channel of its account, and returns how many there are. */
uint32_t box_sockets_hint(struct box_sockets *sockets, struct account_hint hint);

static inline bool box_socket_is_event_channel(const struct box_socket *socket)
{
    return socket->stage == BOX_SOCKET_WELCOMED && !socket->is_relay;
}

#endif
