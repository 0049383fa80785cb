/*
 * A node's links to the other nodes of its cluster, and to the tools that run on its copy. They
 * stand between the transport and the request queue, and run in the transport's event loop.
 */
#ifndef SERVICE_LINKS_LINKS_H
#define SERVICE_LINKS_LINKS_H

#include "service/cluster/node.h"
#include "service/transport/realtime/hello.h"
#include "service/transport/server.h"

struct links_options {
    const char *address; /* Other nodes dial this HOST[:PORT]. */
    const char *listen;  /* The node listens there, or on `address` if this is NULL. */
    struct problem_reporter reporter;
};

/*
 * Listens for other nodes, and sets `server->links`. Close them even after a failure.
 * Errors: PLAYLOG_INVALID_ARGUMENT (an address), PLAYLOG_STORAGE.
 */
playlog_result links_open(struct http_server *server, const struct links_options *options,
                          playlog_error *error);

/* Returns the address that other nodes dial, with its port. */
const char *links_address(const struct node_links *links);

/* Joins the other nodes, and listens for tools in the store. The request queue must be open. */
playlog_result links_start(struct node_links *links, struct node *node, const char *store,
                           playlog_error *error);

/* Closes every link once the event loop has ended, so that nobody waits for this node. */
void links_stop(struct node_links *links);

/* Frees the links, which may be NULL, after the request queue and before the cluster. */
void links_close(struct node_links *links);

/* Has each request decided, here or on the writer. It is called in each iteration of the loop. */
void links_submit(struct node_links *links, struct server_request_list requests);

/* Takes the requests that this node's queue has finished. */
void links_finish(struct node_links *links, struct server_request_list requests);

/* A datagram of the relay, on its way to a machine of the sender's match. */
struct relay_datagram {
    struct relay_address to;
    uint8_t from[PROTOCOL_ID_SIZE];
    bool is_urgent; /* It is of no use when it is late. */
    struct span payload;
};

/* Tells the other nodes that a machine has come to this node's relay, or has left it. */
void links_announce_machine(struct node_links *links, const struct relay_address *machine,
                            bool is_here);

/* Returns whether a machine is on another node's relay. */
bool links_have_machine(const struct node_links *links, const struct relay_address *machine);

/* Sends a datagram to the node that has its receiver. It is lost if that node is behind. */
void links_send_datagram(struct node_links *links, const struct relay_datagram *datagram);

#endif
