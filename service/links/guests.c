/* The links that this node has accepted, and the requests that come over them. */
#include "service/links/state.h"
#include "service/queue/dispatcher.h"
#include "service/transport/text.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    STRANGERS_MAX = 64, /* So many may be waiting to show that they are nodes. */
    SHARED_ADDRESS_REPLACEMENTS = 4,
};

struct guest_request *guest_request_create(struct node_links *links, enum server_request_kind kind)
{
    struct guest_request *it = malloc(sizeof *it);
    if (!it) return NULL;
    *it = (struct guest_request){.request.kind = kind};
    LIST_INSERT_HEAD(&links->guest_requests, it, siblings);
    return it;
}

void guest_request_free(struct guest_request *it)
{
    LIST_REMOVE(it, siblings);
    server_request_finish(&it->request);
    server_request_free(&it->request);
    free(it);
}

void guest_request_complete(struct node_links *links, struct guest_request *it)
{
    if (it->guest) {
        struct buffer *response = links_begin(links, MESSAGE_RESPONSE);
        put_varint(response, it->number);
        put_server_response(response, &it->request);
        link_send(&it->guest->link, response);
    }
    guest_request_free(it);
}

void guests_broadcast(struct node_links *links)
{
    struct node_guest *guest = NULL;
    LIST_FOREACH (guest, &links->guests, siblings) {
        if (guest->address[0]) link_send(&guest->link, &links->message);
    }
}

void guests_send_status(struct node_links *links)
{
    uint32_t count = 0;
    const struct node_guest *guest = NULL;
    LIST_FOREACH (guest, &links->guests, siblings)
        count += guest->address[0] != '\0';
    struct buffer *status = links_begin(links, MESSAGE_STATUS);
    put_varint(status, router_is_writer(&links->router) ? links->router.epoch : 0);
    put_varint(status, count);
    LIST_FOREACH (guest, &links->guests, siblings) {
        if (guest->address[0]) put_span(status, span_of(guest->address));
    }
    guests_broadcast(links);
}

/* A node does not keep giving up links that are new, but two with one address end each other's. */
static void replace_link(struct node_guest *old, struct node_guest *guest)
{
    link_fail(&old->link);
    if (guest->hello_ns - old->hello_ns >= SILENCE_NS || old->replacements < guest->replacements)
        return;
    guest->replacements = old->replacements + 1;
    if (guest->replacements != SHARED_ADDRESS_REPLACEMENTS) return;
    playlog_error problem;
    error_format(&problem, PLAYLOG_NOT_AVAILABLE,
                 "two nodes seem to have the address %s; give each a --node-address of its own",
                 old->address);
    guest->links->reporter.report(guest->links->reporter.context, &problem);
}

static bool take_hello(struct node_guest *guest, struct reader *fields)
{
    struct node_links *links = guest->links;
    if (get_varint(fields) != LINK_VERSION) return false;
    struct span address = get_span(fields);
    guest->hello_ns = clock_steady_ns();
    /* What is late on a link that the node has given up must not overtake what it sends now. */
    struct node_guest *other = NULL;
    LIST_FOREACH (other, &links->guests, siblings) {
        if (other->address[0] && span_equal(address, span_of(other->address)))
            replace_link(other, guest);
    }
    copy_if_it_fits(guest->address, sizeof guest->address, address);
    peers_add(links, address);
    machines_send_all(guest);
    guests_send_status(links);
    return guest->address[0] != '\0';
}

static bool take_request(struct node_guest *guest, struct reader *fields)
{
    struct guest_request *it = guest_request_create(guest->links, REQUEST_CONTROL);
    if (!it) return false;
    struct server_request *request = &it->request;
    it->guest = guest;
    it->number = get_varint(fields);
    it->is_forwarded = !guest->is_tool;
    if (!get_server_request(fields, request)) {
        guest_request_free(it);
        return false;
    }
    if (guest->is_tool) guest->turn = request->kind == REQUEST_TAKE_TURN ? request->grant : 0;
    router_add(guest->links, request);
    return true;
}

/* A node that is not the writer has said so in its status, which makes the guest ask elsewhere. */
static void confirm(struct node_guest *guest, uint64_t question)
{
    struct node_links *links = guest->links;
    struct node_status status = router_find_writer(links);
    if (!status.is_writer) return;
    struct buffer *answer = links_begin(links, MESSAGE_POSITION);
    put_varint(answer, question);
    put_varint(answer, status.confirmed);
    link_send(&guest->link, answer);
}

static bool receive(void *owner, enum message_type type, struct reader *fields)
{
    struct node_guest *guest = owner;
    if (guest->is_tool) return type == MESSAGE_REQUEST && take_request(guest, fields);
    if (!guest->address[0]) return type == MESSAGE_HELLO && take_hello(guest, fields);
    switch (type) {
    case MESSAGE_REQUEST:
        return take_request(guest, fields);
    case MESSAGE_CONFIRM:
        confirm(guest, get_varint(fields));
        return true;
    case MESSAGE_DATAGRAM:
        return machines_take_datagram(guest->links, fields);
    default:
        return true;
    }
}

/* Otherwise a tool that is interrupted would hold up all writes until its time has run out. */
static void end_turn_of(const struct node_guest *tool)
{
    struct guest_request *it = guest_request_create(tool->links, REQUEST_END_TURN);
    if (!it) return;
    it->request.grant = tool->turn;
    router_add(tool->links, &it->request);
}

static void closed(void *owner)
{
    struct node_guest *guest = owner;
    struct guest_request *it = NULL;
    LIST_FOREACH (it, &guest->links->guest_requests, siblings) {
        if (it->guest == guest) it->guest = NULL;
    }
    if (guest->turn != 0) end_turn_of(guest);
    LIST_REMOVE(guest, siblings);
    free(guest);
}

static void add_guest(struct node_links *links, int socket, bool is_tool)
{
    struct node_guest *guest = malloc(sizeof *guest);
    if (!guest) {
        close(socket);
        return;
    }
    *guest =
        (struct node_guest){links, .link = {receive, closed, .owner = guest}, .is_tool = is_tool};
    if (link_accept(&guest->link, links->server->loop, socket, is_tool ? NULL : links->tls))
        LIST_INSERT_HEAD(&links->guests, guest, siblings);
    else
        free(guest);
}

/* The oldest stranger makes way, so idle connections cannot keep a node out. */
void guests_accept_node(void *context, int socket)
{
    struct node_links *links = context;
    uint32_t strangers = 0;
    struct node_guest *guest = NULL;
    LIST_FOREACH (guest, &links->guests, siblings) {
        if (!guest->is_tool && !guest->address[0] && ++strangers >= STRANGERS_MAX)
            link_fail(&guest->link);
    }
    add_guest(links, socket, false);
}

void guests_accept_tool(void *context, int socket)
{
    add_guest(context, socket, true);
}

void guests_check(struct node_links *links)
{
    struct node_guest *guest = NULL;
    LIST_FOREACH (guest, &links->guests, siblings) {
        if (!guest->is_tool && clock_steady_ns() - guest->link.heard_ns > SILENCE_NS)
            link_fail(&guest->link);
    }
}

void guests_free(struct node_links *links)
{
    for (struct node_guest *guest = LIST_FIRST(&links->guests), *next; guest; guest = next) {
        next = LIST_NEXT(guest, siblings);
        link_close(&guest->link);
        free(guest);
    }
    LIST_INIT(&links->guests);
}

void guest_requests_free(struct node_links *links)
{
    for (struct guest_request *it = LIST_FIRST(&links->guest_requests), *next; it; it = next) {
        next = LIST_NEXT(it, siblings);
        guest_request_free(it);
    }
}
