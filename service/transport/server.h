/*
 * The HTTP server is all between the network and the request queue. It runs in one libevent loop.
 */
#ifndef SERVICE_TRANSPORT_SERVER_H
#define SERVICE_TRANSPORT_SERVER_H

#include "service/transport/metrics.h"
#include "service/transport/net/proxies.h"
#include "service/transport/net/sources.h"

#include <event2/event.h>
#include <openssl/ssl.h>
#include <search.h>

struct client_connection;
struct http_connection;
struct listener;
struct node_links;

LIST_HEAD(client_connection_list, client_connection);

struct downloads {
    TAILQ_HEAD(http_queue, http_connection) waiting;
    struct http_queue sending; /* Each of these holds a large file. */
    uint32_t queued_count;
    uint64_t held_bytes;
};

/* A server must not move while it is open. */
struct http_server {
    struct event_base *loop;
    struct http_server_limits limits;
    SSL_CTX *tls; /* The server owns it. With NULL it serves plain HTTP. */
    struct request_queue *queue;
    struct node_links *links; /* It is NULL unless the server is a node of a cluster. */
    struct server_metrics metrics;
    bool is_stopping;

    struct listener *listeners;
    struct trusted_proxies proxies;
    struct sources sources;
    struct client_connection_list connections;
    struct client_connection_list closed; /* These are freed when the loop's iteration ends. */
    uint32_t connection_count; /* It includes closed ones whose request is still queued. */

    struct server_request_list
        requests; /* They go to the queue when this iteration of the loop ends. */
    int wake_pipe[2];
    struct event *wake;

    struct downloads downloads;
    void *accounts; /* This is a tree of the accounts that have event channels. */
    void *machines; /* This is a tree of the machines that are on the relay. */
};

/* Creates the event loop. Close the server even after a failure. */
playlog_result http_server_open(struct http_server *server, const struct http_server_limits *limits,
                                playlog_error *error);

/* Frees the server. Close the request queue first, because it may wake the server until then. */
void http_server_close(struct http_server *server);

/* Wakes the loop from another thread. It is the `wake` of request_queue_options. */
void http_server_wake(void *context);

/* Serves until http_server_stop has been called and every request is back from the queue. */
playlog_result http_server_run(struct http_server *server, playlog_error *error);

/* Takes no more requests, and answers those in flight. A second call gives up on those too. */
void http_server_stop(struct http_server *server);

/* Listens on SURFACE_CONTROL or SURFACE_DIAGNOSTICS. `address` gets the port that was bound. */
playlog_result listener_open(struct http_server *server, enum surface surface,
                             union socket_address *address, playlog_error *error);

/* These are its two steps, for a listener of another kind. The second takes the socket. */
typedef void socket_taker(void *context, int socket);
playlog_result listening_socket_open(union socket_address *address, int *opened,
                                     playlog_error *error);
playlog_result listener_add(struct http_server *server, int socket, socket_taker *take,
                            void *context, playlog_error *error);

void listeners_close(struct http_server *server);

static inline struct timeval timeval_of_ms(uint32_t ms)
{
    return (struct timeval){.tv_sec = ms / 1000, .tv_usec = (suseconds_t)(ms % 1000) * 1000};
}

/* Returns an item of one of the C library's balanced trees, which no keys can slow, or NULL. */
static inline void *tree_find(const void *key, void *const *tree,
                              int (*compare)(const void *, const void *))
{
    void *const *node = tfind(key, tree, compare);
    return node ? *node : NULL;
}

#endif
