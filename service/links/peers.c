/* The links that this node dials. It learns of other nodes from the lease and from each other. */
#include "service/links/state.h"
#include "service/transport/realtime/websocket.h"
#include "service/transport/text.h"

#include <stdlib.h>

#define REDIAL_NS (100 * MILLISECOND_NS)
#define FORGET_NS (2 * SILENCE_NS)

static void take_status(struct node_peer *peer, struct reader *fields)
{
    peer->has_answered = true;
    peer->epoch = get_varint(fields);
    for (uint64_t count = get_bounded(fields, fields->left); count > 0; count--)
        peers_add(peer->links, get_span(fields));
    router_find_writer(peer->links);
}

static void take_hints(struct http_server *server, struct reader *fields)
{
    while (fields->left > 0) {
        struct account_hint hint = {.account = (uint32_t)get_bounded(fields, UINT32_MAX)};
        hint.topics = (uint32_t)get_bounded(fields, UINT32_MAX);
        event_channels_hint(server, hint);
    }
}

static bool receive(void *owner, enum message_type type, struct reader *fields)
{
    struct node_peer *peer = owner;
    switch (type) {
    case MESSAGE_STATUS:
        take_status(peer, fields);
        return true;
    case MESSAGE_RESPONSE:
        return router_take_response(peer->links, fields);
    case MESSAGE_POSITION:
        router_take_position(peer->links, fields);
        return true;
    case MESSAGE_HINTS:
        take_hints(peer->links->server, fields);
        return true;
    case MESSAGE_MACHINE:
        return machines_take_change(peer, fields);
    default:
        return true;
    }
}

static void closed(void *owner)
{
    struct node_peer *peer = owner;
    peer->has_answered = false;
    peer->epoch = 0;
    machines_clear(peer);
    router_find_writer(peer->links);
}

static void dial(struct node_peer *peer)
{
    struct node_links *links = peer->links;
    union socket_address address;
    peer->dialled_ns = clock_steady_ns();
    if (!node_address_parse(peer->address, &address) ||
        !link_dial(&peer->link, links->server->loop, &address, links->tls))
        return;
    struct buffer *hello = links_begin(links, MESSAGE_HELLO);
    put_varint(hello, LINK_VERSION);
    put_span(hello, span_of(links->address));
    link_send(&peer->link, hello);
}

static struct node_peer *find_peer(const struct node_links *links, struct span address)
{
    struct node_peer *peer = LIST_FIRST(&links->peers);
    while (peer && !span_equal(address, span_of(peer->address)))
        peer = LIST_NEXT(peer, siblings);
    return peer;
}

bool peers_can_reach(const struct node_links *links, const char *address)
{
    const struct node_peer *peer = find_peer(links, span_of(address));
    return peer && peer->has_answered;
}

void peers_add(struct node_links *links, struct span address)
{
    if (address.size == 0 || span_equal(address, span_of(links->address))) return;
    struct node_peer *peer = find_peer(links, address);
    if (!peer) {
        peer = malloc(sizeof *peer);
        if (!peer) return;
        *peer = (struct node_peer){links, .link = {receive, closed, .owner = peer}};
        copy_if_it_fits(peer->address, sizeof peer->address, address);
        LIST_INSERT_HEAD(&links->peers, peer, siblings);
    }
    peer->named_ns = clock_steady_ns();
    if (!peer->link.socket && peer->named_ns - peer->dialled_ns >= REDIAL_NS) dial(peer);
}

static void free_peer(struct node_peer *peer)
{
    LIST_REMOVE(peer, siblings);
    link_close(&peer->link);
    machines_clear(peer);
    free(peer);
}

void peers_check(struct node_links *links, bool pings)
{
    int64_t now_ns = clock_steady_ns();
    for (struct node_peer *peer = LIST_FIRST(&links->peers), *next; peer; peer = next) {
        next = LIST_NEXT(peer, siblings);
        if (!peer->link.socket && now_ns - peer->named_ns > FORGET_NS)
            free_peer(peer);
        else if (!peer->link.socket)
            dial(peer);
        else if (now_ns - peer->link.heard_ns > SILENCE_NS)
            link_fail(&peer->link);
        else if (pings)
            link_send(&peer->link, links_begin(links, MESSAGE_PING));
    }
}

void peers_free(struct node_links *links)
{
    for (struct node_peer *peer = LIST_FIRST(&links->peers), *next; peer; peer = next) {
        next = LIST_NEXT(peer, siblings);
        free_peer(peer);
    }
}
