/*
 * What the files of this folder share. Each node dials every other, which is then its *peer*, and
 * it is that node's *guest*. A guest asks, and a peer answers and says what has changed.
 */
#ifndef SERVICE_LINKS_STATE_H
#define SERVICE_LINKS_STATE_H

#include "io/system.h"
#include "service/links/link.h"
#include "service/links/links.h"

#define PING_NS SECOND_NS
#define SILENCE_NS (3 * SECOND_NS) /* A link that has been silent for so long has failed. */

struct node_peer {
    struct node_links *links;
    LIST_ENTRY(node_peer) siblings;
    char address[NODE_ADDRESS_SIZE];
    struct node_link link;
    int64_t named_ns; /* The lease or another node last named it then. */
    int64_t dialled_ns;
    bool has_answered; /* It has done so on the present link. */
    uint64_t epoch;    /* It says that it is the writer of this epoch, unless that is 0. */
    void *machines;    /* This is a tree of the relay_address of each machine on its relay. */
};

struct node_guest {
    struct node_links *links;
    LIST_ENTRY(node_guest) siblings;
    char address[NODE_ADDRESS_SIZE]; /* It is empty until a node has said hello. */
    struct node_link link;
    int64_t hello_ns;
    uint32_t replacements; /* So many new links of that address in a row were replaced before it. */
    bool is_tool;
    uint64_t turn; /* A tool has asked for this turn, and not ended it. */
};

/* A request of a guest's, or of the links' own. */
struct guest_request {
    struct server_request request; /* It comes first, and has no `owner`. */
    LIST_ENTRY(guest_request) siblings;
    struct node_guest *guest; /* It is NULL if nobody waits for the response. */
    uint64_t number;
    bool is_forwarded; /* Another node has sent it, and it goes no further. */
};

struct request_router {
    uint64_t epoch;           /* The writer has this one. It is 0 while none can be reached. */
    struct node_peer *writer; /* It is NULL if that is this node, or there is none. */
    uint64_t changes;         /* The writer has changed, or been lost, this often. */
    int64_t lost_ns;          /* There has been none since then. */
    uint64_t last_number;

    struct server_request_list local;     /* These go to the queue when the iteration ends. */
    struct server_request_list waiting;   /* These wait for a writer. */
    struct server_request_list forwarded; /* These wait for its response. */
    struct server_request_list unasked;   /* These reads wait for the next question to it. */
    struct server_request_list asked;     /* These wait for the answer to `question`. */
    uint64_t question;
    uint32_t reads_in_queue;  /* These have had their answer, and are being served here. */
    struct buffer heartbeats; /* The writer has yet to hear of these. */
};

struct node_links {
    struct http_server *server;
    struct problem_reporter reporter;
    char address[NODE_ADDRESS_SIZE];
    struct node *node;
    struct link_credentials credentials;
    SSL_CTX *tls;
    struct path socket_path;
    struct event *timer;
    int64_t pinged_ns;
    struct unreachable_writer {
        uint64_t epoch;
        int64_t since_ns;
        bool is_reported;
    } unreachable;

    LIST_HEAD(node_peer_list, node_peer) peers;
    LIST_HEAD(node_guest_list, node_guest) guests;
    LIST_HEAD(guest_request_list, guest_request) guest_requests;
    struct request_router router;
    struct buffer message; /* Each message is built here. */
};

/* Reads HOST[:PORT], in which an IPv6 address with a port is in brackets. (links.c) */
bool node_address_parse(const char *text, union socket_address *address);

/* Begins a message, and returns the buffer for its fields. */
static inline struct buffer *links_begin(struct node_links *links, enum message_type type)
{
    message_begin(&links->message, type);
    return &links->message;
}

/* peers.c */

/* Keeps a link to the node at this address for a while, and for as long as that link lasts. */
void peers_add(struct node_links *links, struct span address);

/* Returns whether the node at this address answers. */
bool peers_can_reach(const struct node_links *links, const char *address);

/* Dials again, pings if asked to, and drops the links that are silent and the nodes that are gone.
 */
void peers_check(struct node_links *links, bool pings);
void peers_free(struct node_links *links);

/* guests.c */

/* These take a socket that a node, or a tool, has connected. The context is the links. */
void guests_accept_node(void *context, int socket);
void guests_accept_tool(void *context, int socket);

/* Sends the message that has been built to each guest that is a node. */
void guests_broadcast(struct node_links *links);

/* Tells them whether this node is the writer, and which other nodes there are. */
void guests_send_status(struct node_links *links);

/* Drops the guests that are silent. */
void guests_check(struct node_links *links);
void guests_free(struct node_links *links);

/* Returns a new request for which nobody waits, or NULL. */
struct guest_request *guest_request_create(struct node_links *links, enum server_request_kind kind);

/* The first sends the response to the guest, and then does what the second does. */
void guest_request_complete(struct node_links *links, struct guest_request *it);
void guest_request_free(struct guest_request *it);

/* Frees those that are left once the request queue is closed. */
void guest_requests_free(struct node_links *links);

/* router.c */

/* Finds out which node is the writer now, and returns this node's status. */
struct node_status router_find_writer(struct node_links *links);

static inline bool router_is_writer(const struct request_router *router)
{
    return router->epoch != 0 && !router->writer;
}

/* Takes a new request. */
void router_add(struct node_links *links, struct server_request *request);

/* These take the writer's MESSAGE_RESPONSE and MESSAGE_POSITION. */
bool router_take_response(struct node_links *links, struct reader *fields);
void router_take_position(struct node_links *links, struct reader *fields);

/* Gives up on the requests that have waited too long, and passes the heartbeats on. */
void router_check(struct node_links *links);

/* machines.c */

/* Tells a new guest of each machine on this node's relay. */
void machines_send_all(struct node_guest *guest);

/* These take a peer's MESSAGE_MACHINE, and a guest's MESSAGE_DATAGRAM. */
bool machines_take_change(struct node_peer *peer, struct reader *fields);
bool machines_take_datagram(struct node_links *links, struct reader *fields);

/* Forgets a peer's machines. */
void machines_clear(struct node_peer *peer);

#endif
