/* A link carries messages to another node, or to a tool. What waits to be sent is bounded. */
#ifndef SERVICE_LINKS_LINK_H
#define SERVICE_LINKS_LINK_H

#include "service/cluster/node.h"
#include "service/links/message.h"
#include "service/transport/net/address.h"

#include <event2/bufferevent.h>
#include <openssl/ssl.h>

/* Start from zero, and set the first three members. A link must not move while it is open. */
struct node_link {
    /* It returns false if the message is malformed, which fails the link. */
    bool (*receive)(void *owner, enum message_type type, struct reader *fields);
    /* The link has failed, and is closed. Only the event loop calls it, never a function below. */
    void (*closed)(void *owner);
    void *owner;

    struct bufferevent *socket; /* It is NULL while the link is closed. */
    int64_t heard_ns;           /* It was opened, or last received something, then. */
    bool has_failed;
};

/* Takes an accepted socket, even if it returns false. Without `tls` it is plain. */
bool link_accept(struct node_link *link, struct event_base *loop, int socket, SSL_CTX *tls);

/* Begins to connect. Messages may be sent at once. */
bool link_dial(struct node_link *link, struct event_base *loop, const union socket_address *address,
               SSL_CTX *tls);

/* Closes the link, if it is open, and does not call `closed`. */
void link_close(struct node_link *link);

/* Takes no more messages from the link, and has `closed` called soon. */
void link_fail(struct node_link *link);

/* Ends a message and queues it. The link fails if too much is waiting already. */
void link_send(struct node_link *link, struct buffer *message);

/* Counts the bytes that wait to be sent. */
size_t link_backlog(const struct node_link *link);

/* Nodes prove to each other that they have the cluster's secret. */
struct link_credentials {
    uint8_t key[CLUSTER_SECRET_SIZE];
    const char *name; /* The node gives it when it dials. */
};

/* Returns settings for both ends of a link, which borrow the credentials, or NULL. (tls.c) */
SSL_CTX *link_tls_create(struct link_credentials *credentials);

#endif
