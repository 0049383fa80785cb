/*
 * The ways to the other machines. Each two members have a connection of their own, so that a packet
 * takes one hop, and the match can go on without its host. The host tells them where the others
 * are.
 */
#include "io/lan/enet/state.h"

/* A route that must be up may take this long to connect, and a joiner this long to get its place.
 */
#define CONNECTING_NS_MAX (5 * SECOND_NS)
#define JOINING_NS_MAX (15 * SECOND_NS)
#define RECONNECT_NS SECOND_NS

enum {
    FIRST_RESEND_MS = 100, /* ENet's own guess at a round trip is half a second. */
    RECENTLY_MS = 5 * ENET_PEER_PING_INTERVAL,
};

struct route *route_to(struct mesh *mesh, const struct machine_id *machine)
{
    for (uint32_t i = 0; i < mesh->route_count; i++) {
        if (machine_id_equal(&mesh->routes[i].machine, machine)) return &mesh->routes[i];
    }
    return NULL;
}

struct route *route_with(struct mesh *mesh, const ENetPeer *peer)
{
    for (uint32_t i = 0; i < mesh->route_count; i++) {
        if (mesh->routes[i].peer == peer) return &mesh->routes[i];
    }
    return NULL;
}

struct route *route_add(struct enet_link *link, const struct machine_id *machine)
{
    struct mesh *mesh = &link->mesh;
    if (mesh->route_count == ROUTES_MAX) return NULL;
    struct route *route = &mesh->routes[mesh->route_count++];
    *route = (struct route){*machine, .since_ns = link->now_ns};
    return route;
}

void route_remove(struct mesh *mesh, struct route *route)
{
    if (route->peer) enet_peer_disconnect_later(route->peer, 0);
    *route = mesh->routes[--mesh->route_count];
}

void route_connect(struct enet_link *link, struct route *route, uint32_t key)
{
    ENetAddress address = enet_address_of(route->address);
    route->connects_ns = link->now_ns + RECONNECT_NS;
    route->peer = enet_host_connect(link->mesh.enet, &address, 1, key);
    if (route->peer) route->peer->roundTripTime = FIRST_RESEND_MS;
}

void route_send(const struct route *route, const struct envelope *envelope, uint32_t flags)
{
    char bytes[ENVELOPE_SIZE_MAX];
    struct buffer out = buffer_over(bytes, sizeof bytes);
    if (!route || !route->is_up || envelope->body.size > ENVELOPE_BODY_MAX) return;
    envelope_put(&out, envelope);
    /* Without that flag, ENet makes a packet reliable if it has to split it. */
    ENetPacket *packet =
        enet_packet_create(out.data, out.size, flags | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    if (packet && enet_peer_send(route->peer, 0, packet) != 0 && packet->referenceCount == 0)
        enet_packet_destroy(packet);
}

void routes_send(struct mesh *mesh, const struct machine_id *to, struct envelope envelope,
                 uint32_t flags)
{
    const struct route *route = route_to(mesh, to);
    if ((!route || !route->is_up) && !machine_id_equal(to, &mesh->host)) {
        route = route_to(mesh, &mesh->host);
        envelope.path = PATH_TO;
        envelope.machine = *to;
    }
    route_send(route, &envelope, flags);
}

/* Makes the members exactly these machines and the host. Joiners stay. */
static void keep_members(struct enet_link *link, const struct machine_id *machines, uint32_t count)
{
    struct mesh *mesh = &link->mesh;
    for (uint32_t place = mesh->route_count; place-- > 0;) {
        struct route *route = &mesh->routes[place];
        bool stays = !route->is_member || machine_id_equal(&route->machine, &mesh->host);
        for (uint32_t i = 0; i < count; i++)
            stays |= machine_id_equal(&route->machine, &machines[i]);
        if (!stays) route_remove(mesh, route);
    }
    for (uint32_t i = 0; i < count; i++) {
        struct route *route = route_to(mesh, &machines[i]);
        if (!route) route = route_add(link, &machines[i]);
        if (route) route->is_member = true;
    }
}

static void tell_routes(struct enet_link *link, const struct route *to)
{
    const struct mesh *mesh = &link->mesh;
    char bytes[PROTOCOL_MATCH_GAMERS_MAX * ROUTE_ENTRY_SIZE];
    struct buffer entries = buffer_over(bytes, sizeof bytes);
    for (const struct route *it = mesh->routes; it < mesh->routes + mesh->route_count; it++) {
        if (!it->is_member || it == to) continue;
        struct route_entry entry = {
            it->machine, .token = responder_token(&link->responder, &it->machine, &to->machine)};
        if (it->is_up) entry.address = lan_address_of(it->peer->address);
        route_entry_put(&entries, &entry);
    }
    route_send(to, &(struct envelope){ENVELOPE_ROUTES, .body = buffer_span(&entries)},
               ENET_PACKET_FLAG_RELIABLE);
}

void routes_host(struct enet_link *link, const struct machine_id *machines, uint32_t count)
{
    struct mesh *mesh = &link->mesh;
    mesh->is_hosting = true;
    mesh->host = mesh->own;
    keep_members(link, machines, count);
    for (uint32_t i = 0; i < mesh->route_count; i++) {
        if (mesh->routes[i].is_member) tell_routes(link, &mesh->routes[i]);
    }
}

void routes_follow(struct enet_link *link, struct span entries)
{
    struct mesh *mesh = &link->mesh;
    uint32_t host_ip = lan_address_of(route_to(mesh, &mesh->host)->peer->address).ip;
    struct route_entry listed[PROTOCOL_MATCH_GAMERS_MAX];
    struct machine_id machines[PROTOCOL_MATCH_GAMERS_MAX] = {0};
    uint32_t count = 0;
    for (struct reader reader = reader_of(entries);
         count < COUNT_OF(listed) && route_entry_next(&reader, &listed[count]); count++)
        machines[count] = listed[count].machine;
    keep_members(link, machines, count);

    for (uint32_t i = 0; i < count; i++) {
        struct route *route = route_to(mesh, &machines[i]);
        if (!route) continue;
        route->token = listed[i].token;
        route->address = listed[i].address;
        /* That machine is on the host's own computer. */
        if (is_loopback_ip(route->address.ip)) route->address.ip = host_ip;
    }
}

static bool hears_anyone(const struct mesh *mesh)
{
    for (const struct route *it = mesh->routes; it < mesh->routes + mesh->route_count; it++) {
        if (it->is_up && mesh->enet->serviceTime - it->peer->lastReceiveTime < RECENTLY_MS)
            return true;
    }
    return false;
}

static bool is_given_up(const struct enet_link *link, const struct route *route)
{
    const struct mesh *mesh = &link->mesh;
    int64_t waited_ns = link->now_ns - route->since_ns;
    if (!route->is_member) return !route->is_up || waited_ns >= JOINING_NS_MAX;
    bool must_be_up = mesh->is_hosting || machine_id_equal(&route->machine, &mesh->host);
    /* A host may go just after a join, before the newcomer has connected to the successor. */
    return must_be_up && !route->is_up && (route->was_ever_up || waited_ns >= CONNECTING_NS_MAX);
}

/* Returns false if memory ran out. */
static bool report_loss(struct enet_link *link, const struct route *route)
{
    struct lan_event event = {hears_anyone(&link->mesh) ? LAN_SILENT : LAN_ALL_SILENT,
                              .machine = route->machine};
    if (route->has_left) event.kind = LAN_LEFT;
    return !machine_id_is_set(&route->machine) || event_list_put(&link->inbox, &event);
}

/* Of two members, the one with the lower id connects. */
static bool is_due_to_connect(const struct enet_link *link, const struct route *route)
{
    return !route->peer && !route->has_left && route->token != 0 && route->address.port != 0 &&
           link->now_ns >= route->connects_ns &&
           memcmp(&link->mesh.own, &route->machine, sizeof route->machine) < 0;
}

void routes_service(struct enet_link *link)
{
    struct mesh *mesh = &link->mesh;
    for (uint32_t place = mesh->route_count; place-- > 0;) {
        struct route *route = &mesh->routes[place];
        if (is_given_up(link, route)) {
            if (report_loss(link, route)) route_remove(mesh, route);
        } else if (is_due_to_connect(link, route)) {
            route_connect(link, route, route->token);
        }
    }
}
