/* ENet's side of a match: who may connect, and what becomes of each packet that arrives. */
#include "events/util/rate.h"
#include "io/lan/enet/state.h"
#include "io/system/network.h"

#define LEAVING_NS SECOND_NS
#define SERVICE_NS_MAX (MILLISECOND_NS / 4)

enum {
    GOODBYE = 1, /* A disconnection has this if the machine is leaving the match. */
    SILENCE_MS_MAX = 5000,
    /* This leaves room for a full match on one computer, and keeps a stranger from taking all. */
    CONNECTIONS_OF_ONE_ADDRESS_MAX = 40,
    /* While the game does not update, a machine's datagrams are dropped past the first limit. */
    DATAGRAM_BYTES_MAX = 1 << 20,
    WAITING_BYTES_MAX = 2 << 20,
    INBOX_BYTES_FOR_JOINERS = 8 << 20,
    /* Each message may cost the host an answer. A machine that sends more is dropped. */
    MESSAGES_A_SECOND = 100,
    MESSAGE_BURST = 200,
};

static struct route *route_by_token(struct mesh *mesh, uint32_t token)
{
    for (uint32_t i = 0; token != 0 && i < mesh->route_count; i++) {
        if (mesh->routes[i].token == token) return &mesh->routes[i];
    }
    return NULL;
}

static bool is_cookie(const struct enet_link *link, uint32_t key, ENetAddress sender)
{
    return link->mesh.is_hosting &&
           key == responder_cookie(&link->responder, lan_address_of(sender).ip);
}

/*
 * ENet would answer anyone who asks to connect, again and again, and keep a place for them. So such
 * a datagram is dropped unless it has a member's token, or a cookie that shows its sender is real.
 */
static int ENET_CALLBACK drops_datagram(ENetHost *enet, ENetEvent *unused)
{
    (void)unused;
    ENetProtocolHeader header;
    ENetProtocolConnect connect;
    if (enet->receivedDataLength < sizeof header) return 1;
    memcpy(&header, enet->receivedData, sizeof header);
    uint16_t peer = ENET_NET_TO_HOST_16(header.peerID);
    if ((peer & ENET_PROTOCOL_MAXIMUM_PEER_ID) != ENET_PROTOCOL_MAXIMUM_PEER_ID) return 0;

    struct enet_link *link = enet->peers[0].data;
    if (link->mesh.enet != enet || !(peer & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) ||
        enet->receivedDataLength < sizeof header + sizeof connect)
        return 1;
    memcpy(&connect, enet->receivedData + sizeof header, sizeof connect);
    uint32_t key = ENET_NET_TO_HOST_32(connect.data);
    return !route_by_token(&link->mesh, key) && !is_cookie(link, key, enet->receivedAddress);
}

playlog_result mesh_open(struct enet_link *link, const struct machine_id *own, playlog_error *error)
{
    ENetHost *enet = NULL;
    for (int i = 0; !enet && i <= MATCH_PORTS; i++) {
        ENetAddress address = {ENET_HOST_ANY,
                               i < MATCH_PORTS ? (uint16_t)(MATCH_PORT_FIRST + i) : 0};
        enet = enet_host_create(&address, CONNECTIONS_MAX, 1, 0, 0);
    }
    if (!enet) return fail(error, PLAYLOG_NETWORK, "no UDP socket can be opened");
    socket_keep_from_children((uintptr_t)enet->socket);
    enet_socket_set_option(enet->socket, ENET_SOCKOPT_BROADCAST, 0);
    enet->randomSeed = random_number();
    enet->intercept = drops_datagram;
    enet->peers[0].data = link; /* ENet has no other place for what that function needs. */
    enet->duplicatePeers = CONNECTIONS_OF_ONE_ADDRESS_MAX;
    enet->maximumPacketSize = ENVELOPE_SIZE_MAX;
    enet->maximumWaitingData = DATAGRAM_BYTES_MAX;

    link->mesh = (struct mesh){enet, .own = *own};
    link->responder.machine = *own;
    link->responder.port = enet->address.port;
    random_bytes(link->responder.secret, sizeof link->responder.secret);
    condition_signal(&link->has_work);
    return PLAYLOG_OK;
}

void mesh_leave(struct enet_link *link)
{
    ENetHost *enet = link->mesh.enet;
    if (!enet) return;
    for (size_t i = 0; i < enet->peerCount; i++)
        enet_peer_disconnect_later(&enet->peers[i], GOODBYE);
    enet_host_flush(enet);
    enet_host_destroy(link->leaving);
    link->leaving = enet;
    link->leaves_ns = link->now_ns + LEAVING_NS;
    link->mesh = (struct mesh){0};
}

void mesh_service_leaving(struct enet_link *link)
{
    ENetHost *enet = link->leaving;
    if (!enet) return;
    ENetEvent event;
    while (enet_host_service(enet, &event, 0) > 0) {
        enet_packet_destroy(event.packet);
        if (clock_steady_ns() - link->now_ns > SERVICE_NS_MAX) break;
    }
    bool is_done = true;
    for (size_t i = 0; i < enet->peerCount; i++)
        is_done &= enet->peers[i].state == ENET_PEER_STATE_DISCONNECTED;
    if (!is_done && link->now_ns < link->leaves_ns) return;
    enet_host_destroy(enet);
    link->leaving = NULL;
}

static void take_down(struct route *route)
{
    route->peer = NULL;
    route->is_up = false;
}

static void drop_connection(struct route *route)
{
    enet_peer_disconnect_now(route->peer, 0);
    take_down(route);
}

static void take_connection(struct enet_link *link, ENetPeer *peer, uint32_t key)
{
    struct mesh *mesh = &link->mesh;
    struct route *route = route_with(mesh, peer);
    if (!route) route = route_by_token(mesh, key);
    if (!route && is_cookie(link, key, peer->address))
        route = route_add(link, &(struct machine_id){{0}});
    if (!route) {
        enet_peer_disconnect_now(peer, 0);
        return;
    }
    if (route->peer && route->peer != peer) drop_connection(route);
    route->peer = peer;
    route->is_up = true;
    route->was_ever_up = true;
    enet_peer_timeout(peer, 0, SILENCE_MS_MAX, SILENCE_MS_MAX);
    /* ENet would take the wait for a game's next update for congestion, and drop packets. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    if (link->hello.size == 0 || !machine_id_equal(&route->machine, &mesh->host)) return;
    struct envelope hello = {ENVELOPE_HELLO, .machine = mesh->own,
                             .body = buffer_span(&link->hello)};
    route_send(route, &hello, ENET_PACKET_FLAG_RELIABLE);
    link->hello.size = 0;
}

static bool post(struct enet_link *link, struct route *from, enum lan_event_kind kind,
                 struct span bytes)
{
    struct lan_event event = {kind, from->machine, .bytes = bytes};
    from->waiting += sizeof event + bytes.size;
    return event_list_put(&link->inbox, &event);
}

/* A message may not be lost, so its connection ends if it cannot be kept. */
static void take_message(struct enet_link *link, struct route *from, struct span message)
{
    bool is_too_much =
        from->waiting >= WAITING_BYTES_MAX ||
        (link->mesh.is_hosting && !rate_allows(&from->messages_paid_ns, link->now_ns,
                                               SECOND_NS / MESSAGES_A_SECOND, MESSAGE_BURST));
    if (is_too_much || !post(link, from, LAN_MESSAGE, message)) drop_connection(from);
}

static void take_hello(struct enet_link *link, struct route *from, const struct envelope *hello)
{
    struct mesh *mesh = &link->mesh;
    if (hello->kind != ENVELOPE_HELLO || route_to(mesh, &hello->machine) ||
        machine_id_equal(&hello->machine, &mesh->own) ||
        link->inbox.size >= INBOX_BYTES_FOR_JOINERS) {
        drop_connection(from);
        return;
    }
    from->machine = hello->machine;
    take_message(link, from, hello->body);
}

/* It goes on unreliably, so that no machine can make the host keep much for another. */
static void pass_on(struct mesh *mesh, const struct route *from, struct envelope envelope)
{
    const struct route *to = route_to(mesh, &envelope.machine);
    envelope.path = PATH_FROM;
    envelope.machine = from->machine;
    if (to && to->is_member)
        route_send(to, &envelope,
                   envelope.kind == ENVELOPE_VOICE ? ENET_PACKET_FLAG_UNSEQUENCED : 0);
}

static void take_payload(struct enet_link *link, struct route *from,
                         const struct envelope *envelope, struct buffer *frames)
{
    if (envelope->kind == ENVELOPE_VOICE) {
        event_list_put(frames,
                       &(struct lan_event){.machine = from->machine, .bytes = envelope->body});
    } else if (envelope->sequence > from->sequence && from->waiting < DATAGRAM_BYTES_MAX) {
        from->sequence = envelope->sequence;
        post(link, from, LAN_DATAGRAM, envelope->body);
    }
}

static void take_packet(struct enet_link *link, struct route *from, struct span packet,
                        struct buffer *frames)
{
    struct mesh *mesh = &link->mesh;
    struct envelope envelope;
    if (!envelope_read(packet, &envelope)) return;
    if (!machine_id_is_set(&from->machine)) {
        take_hello(link, from, &envelope);
        return;
    }
    if (!from->is_member) return;
    bool is_from_host = machine_id_equal(&from->machine, &mesh->host);
    if (envelope.kind == ENVELOPE_ROUTES && is_from_host) {
        routes_follow(link, envelope.body);
    } else if (envelope.kind == ENVELOPE_MESSAGE && (is_from_host || mesh->is_hosting)) {
        take_message(link, from, envelope.body);
    } else if (envelope.path == PATH_TO && mesh->is_hosting) {
        pass_on(mesh, from, envelope);
    } else if (envelope.path == PATH_FROM && is_from_host) {
        struct route *origin = route_to(mesh, &envelope.machine);
        if (origin) take_payload(link, origin, &envelope, frames);
    } else if (envelope.path == PATH_DIRECT && envelope.kind >= ENVELOPE_DATAGRAM) {
        take_payload(link, from, &envelope, frames);
    }
}

static void take_event(struct enet_link *link, const ENetEvent *event, struct buffer *frames)
{
    struct route *route = route_with(&link->mesh, event->peer);
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        take_connection(link, event->peer, event->data);
    } else if (route && event->type == ENET_EVENT_TYPE_DISCONNECT) {
        route->has_left = event->data == GOODBYE;
        take_down(route);
    } else if (route && route->is_up) {
        struct span packet = {(const char *)event->packet->data, event->packet->dataLength};
        take_packet(link, route, packet, frames);
    }
    enet_packet_destroy(event->packet);
}

void mesh_service(struct enet_link *link, struct buffer *frames)
{
    if (!link->mesh.enet) return;
    /* A failure is that of one datagram, such as one that is too large or has no way to go. */
    ENetEvent event;
    for (int result = 0; (result = enet_host_service(link->mesh.enet, &event, 0)) != 0;) {
        if (result > 0) take_event(link, &event, frames);
        if (clock_steady_ns() - link->now_ns > SERVICE_NS_MAX) break;
    }
    routes_service(link);
}
