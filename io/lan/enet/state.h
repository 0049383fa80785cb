/*
 * The inside of a link over ENet. The game's thread services it in each update, so that a packet
 * waits for no other thread. A thread of the link's own does so too, every few milliseconds, which
 * keeps the connections, the voice and the answers to searches going while the game is busy.
 *
 * All of it is under the mutex, and each function here needs that.
 */
#ifndef IO_LAN_ENET_STATE_H
#define IO_LAN_ENET_STATE_H

#include "io/lan/discovery.h"
#include "io/lan/envelope.h"
#include "io/lan/link.h"
#include "io/system.h"
#include "io/thread.h"

#include <enet/enet.h>

enum {
    /* A machine takes the first of these that is free, so that a firewall can name them. */
    MATCH_PORT_FIRST = DISCOVERY_PORT_FIRST + DISCOVERY_PORTS,
    MATCH_PORTS = 32,
    CONNECTIONS_MAX = 64,
    ROUTES_MAX = CONNECTIONS_MAX + PROTOCOL_MATCH_GAMERS_MAX,
};

/* The way to another machine. */
struct route {
    struct machine_id machine; /* It is zero until a joiner has said hello. */
    ENetPeer *peer;            /* It is NULL while there is no connection, nor an attempt at one. */
    bool is_up;
    bool is_member;
    bool was_ever_up;
    bool has_left;
    int64_t since_ns; /* It was added then. */
    struct lan_address address;
    uint32_t token; /* See struct route_entry. It is 0 if there is none. */
    int64_t connects_ns;
    uint64_t sequence; /* of its latest datagram */
    size_t waiting;    /* So many of the inbox's bytes are from it. */
    int64_t messages_paid_ns;
};

/* This machine's connections within one match. */
struct mesh {
    ENetHost *enet; /* It is NULL outside a match. */
    struct machine_id own;
    struct machine_id host;
    bool is_hosting;
    uint32_t route_count;
    struct route routes[ROUTES_MAX];
    uint64_t sequence; /* of the latest datagram that was sent */
};

struct lan_search {
    bool is_on;
    struct ip_list targets;
    uint32_t next_target;
    uint64_t first_echo; /* A query's echo is this, plus the nanoseconds since the start. */
    int64_t started_ns;
    int64_t asks_ns;
    int64_t rounds_left; /* They are counted, so that a busy computer cuts no search short. */
    uint32_t answers;
};

struct enet_link {
    struct lan_link calls;
    struct voice_link *voice;
    struct thread thread;
    struct mutex mutex;
    struct condition has_work; /* The link's thread sleeps on this outside searches and matches. */
    struct condition has_events; /* The game's thread waits on this. */
    bool is_ending;
    int64_t now_ns;

    ENetSocket discovery; /* It is for a search, or for a host's answers, or ENET_SOCKET_NULL. */
    ENetSocket watched;   /* The link's thread waits on this one, and so must be who closes it. */
    struct lan_search search;
    struct responder responder;

    struct mesh mesh;
    ENetHost *leaving; /* The last match's connections stay until they have said goodbye. */
    int64_t leaves_ns;

    struct buffer hello; /* It is the message for the host that this machine is connecting to. */
    struct buffer inbox; /* Each event is its struct, and then its bytes. */
    uint64_t serial;     /* It counts leaves, after which events that were taken no longer count. */

    /* Only the game's thread uses these, and without the mutex. */
    struct buffer taken;
    struct buffer frames;
};

static inline ENetAddress enet_address_of(struct lan_address address)
{
    return (ENetAddress){ENET_HOST_TO_NET_32(address.ip), address.port};
}

static inline struct lan_address lan_address_of(ENetAddress address)
{
    return (struct lan_address){ENET_NET_TO_HOST_32(address.host), address.port};
}

/* link.c */

/* Appends an event to the inbox or to a list of frames. Returns false if memory ran out. */
bool event_list_put(struct buffer *list, const struct lan_event *event);

/* search.c */

/* These open the discovery socket, for a search and for a host. Errors: PLAYLOG_NETWORK. */
playlog_result search_start(struct enet_link *link, const struct ip_list *addresses,
                            int64_t duration_ns, playlog_error *error);
playlog_result discovery_listen(struct enet_link *link, playlog_error *error);

/* Closes that socket, which ends a search. */
void discovery_close(struct enet_link *link);

/* Sends the search's next queries, or ends it. Returns whether more are due at once. */
bool search_service(struct enet_link *link);

/* Handles a datagram from that socket. */
void discovery_handle(struct enet_link *link, struct span datagram, ENetAddress sender);

/* routes.c */

/* These return the route with this machine or connection, or NULL. */
struct route *route_to(struct mesh *mesh, const struct machine_id *machine);
struct route *route_with(struct mesh *mesh, const ENetPeer *peer);

/* Adds a route that is down. Returns NULL if there are too many. */
struct route *route_add(struct enet_link *link, const struct machine_id *machine);

/* Closes a route's connection, after what is queued on it, and moves another into its place. */
void route_remove(struct mesh *mesh, struct route *route);

/* Starts connecting. `key` is the host's cookie, or the route's token. */
void route_connect(struct enet_link *link, struct route *route, uint32_t key);

/* Queues an envelope on a route's own connection, with ENet's flags. It is lost if that is down. */
void route_send(const struct route *route, const struct envelope *envelope, uint32_t flags);

/* Sends a datagram or voice to a member, through the host if need be. */
void routes_send(struct mesh *mesh, const struct machine_id *to, struct envelope envelope,
                 uint32_t flags);

/* These make the routes those to a host's members, and those that the host has listed. */
void routes_host(struct enet_link *link, const struct machine_id *machines, uint32_t count);
void routes_follow(struct enet_link *link, struct span entries);

/* Makes the connections that are due, and gives up the routes that have been down for too long. */
void routes_service(struct enet_link *link);

/* mesh.c */

/* Errors: PLAYLOG_NETWORK. */
playlog_result mesh_open(struct enet_link *link, const struct machine_id *own,
                         playlog_error *error);

/* Says goodbye on every connection. */
void mesh_leave(struct enet_link *link);

/* Sends and receives for a bounded time. The voice that has come goes to `frames`. */
void mesh_service(struct enet_link *link, struct buffer *frames);

/* Goes on with those goodbyes, until they are done or late. */
void mesh_service_leaving(struct enet_link *link);

#endif
