/*
 * The relay between nodes. Each node tells the others which machines it has, and datagrams go
 * straight there, so a match needs neither the writer nor the database to go on.
 */
#include "service/links/state.h"
#include "service/transport/realtime/websocket.h"

#include <stdlib.h>

/* A datagram is dropped if so many bytes are waiting on its link. Machines send again what counts.
 */
enum {
    URGENT_BACKLOG_MAX = 256 << 10,
    DATAGRAM_BACKLOG_MAX = 4 << 20,
};

static void put_change(struct node_links *links, const struct relay_address *machine, bool is_here)
{
    struct buffer *change = links_begin(links, MESSAGE_MACHINE);
    put_varint(change, is_here);
    put_bytes(change, machine, sizeof *machine);
}

void links_announce_machine(struct node_links *links, const struct relay_address *machine,
                            bool is_here)
{
    put_change(links, machine, is_here);
    guests_broadcast(links);
}

static void send_machine(void *context, const struct relay_address *machine)
{
    struct node_guest *guest = context;
    put_change(guest->links, machine, true);
    link_send(&guest->link, &guest->links->message);
}

void machines_send_all(struct node_guest *guest)
{
    relay_visit_machines(guest->links->server, send_machine, guest);
}

static void remove_machine(struct node_peer *peer, struct relay_address *known)
{
    tdelete(known, &peer->machines, relay_compare_addresses);
    free(known);
}

bool machines_take_change(struct node_peer *peer, struct reader *fields)
{
    bool is_there = get_varint(fields);
    struct relay_address machine = {0};
    get_copy(fields, &machine, sizeof machine);
    struct relay_address *known = tree_find(&machine, &peer->machines, relay_compare_addresses);
    if (known && !is_there) remove_machine(peer, known);
    if (known || !is_there) return true;

    known = malloc(sizeof *known);
    if (!known) return false;
    *known = machine;
    if (tsearch(known, &peer->machines, relay_compare_addresses)) return true;
    free(known);
    return false;
}

/* A tree's root begins with the pointer to its item, as each of its nodes does. */
void machines_clear(struct node_peer *peer)
{
    while (peer->machines)
        remove_machine(peer, *(struct relay_address **)peer->machines);
}

static struct node_peer *peer_with(const struct node_links *links,
                                   const struct relay_address *machine)
{
    struct node_peer *peer = LIST_FIRST(&links->peers);
    while (peer && !tree_find(machine, &peer->machines, relay_compare_addresses))
        peer = LIST_NEXT(peer, siblings);
    return peer;
}

bool links_have_machine(const struct node_links *links, const struct relay_address *machine)
{
    return peer_with(links, machine) != NULL;
}

void links_send_datagram(struct node_links *links, const struct relay_datagram *datagram)
{
    struct node_peer *peer = peer_with(links, &datagram->to);
    size_t backlog_max = datagram->is_urgent ? URGENT_BACKLOG_MAX : DATAGRAM_BACKLOG_MAX;
    if (!peer || link_backlog(&peer->link) > backlog_max) return;
    struct buffer *out = links_begin(links, MESSAGE_DATAGRAM);
    put_bytes(out, &datagram->to, sizeof datagram->to);
    put_bytes(out, datagram->from, PROTOCOL_ID_SIZE);
    put_varint(out, datagram->is_urgent);
    put_span(out, datagram->payload);
    link_send(&peer->link, out);
}

bool machines_take_datagram(struct node_links *links, struct reader *fields)
{
    struct relay_datagram datagram = {0};
    get_copy(fields, &datagram.to, sizeof datagram.to);
    get_copy(fields, datagram.from, PROTOCOL_ID_SIZE);
    datagram.is_urgent = get_varint(fields);
    datagram.payload = get_bytes(fields, get_bounded(fields, PROTOCOL_DATAGRAM_SIZE_MAX));
    if (fields->failed) return false;
    relay_deliver(links->server, &datagram);
    return true;
}
