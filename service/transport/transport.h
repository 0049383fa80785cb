/* All between the network and the desk. It runs on one thread, in one libevent loop. */
#ifndef SERVICE_TRANSPORT_TRANSPORT_H
#define SERVICE_TRANSPORT_TRANSPORT_H

#include "service/transport/net/address.h"
#include "service/transport/net/sources.h"
#include "service/transport/tally.h"

#include <event2/event.h>
#include <openssl/ssl.h>

struct client_connection;
struct exchange;
struct listener;

LIST_HEAD(client_connection_list, client_connection);

struct downloads {
    TAILQ_HEAD(exchange_queue, exchange) waiting;
    uint32_t is_queued;
    uint64_t held_bytes;
};

/* It must not move. */
struct http_server {
    struct event_base *loop;
    struct http_server_limits limits;
    SSL_CTX *tls; /* owned; NULL serves plain HTTP */
    struct request_queue *queue;
    struct tally tally;
    bool is_stopping;

    struct listener *listeners;
    struct sources sources;
    struct client_connection_list connections;
    struct client_connection_list closed; /* to be freed when the turn ends */
    uint32_t client_connection_count;     /* with closed ones whose errand the desk still has */

    struct server_request *errands; /* of this turn */
    struct server_request **errands_end;
    int wake_pipe[2];
    struct event *wake;

    struct downloads downloads;
    void *accounts; /* a tree of those with event channels */
    void *machines; /* a tree of those on the relay */
};

/* It must be closed, whatever the result. */
playlog_result http_server_open(struct http_server *transport,
                                const struct http_server_limits *limits, playlog_error *error);

/* The desk must be closed first, as it may wake the transport until then. */
void http_server_close(struct http_server *transport);

/* For request_queue_options, with the transport as the context. */
void http_server_wake(void *context);

/* Serves until http_server_stop has been called and the desk has returned every errand. */
playlog_result http_server_run(struct http_server *transport, playlog_error *error);

/* Takes no more requests, and answers those in flight. A second call gives up on those too. */
void http_server_stop(struct http_server *transport);

static inline struct timeval timeval_of_ms(uint32_t ms)
{
    return (struct timeval){.tv_sec = ms / 1000, .tv_usec = (suseconds_t)(ms % 1000) * 1000};
}

#endif
