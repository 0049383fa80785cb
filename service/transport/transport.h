/* All between the network and the desk. It runs on one thread, in one libevent loop. */
#ifndef SERVICE_TRANSPORT_TRANSPORT_H
#define SERVICE_TRANSPORT_TRANSPORT_H

#include "service/transport/net/address.h"
#include "service/transport/net/sources.h"
#include "service/transport/tally.h"

#include <event2/event.h>
#include <openssl/ssl.h>

struct connection;
struct exchange;
struct listener;

LIST_HEAD(connection_list, connection);

struct downloads {
    TAILQ_HEAD(exchange_queue, exchange) waiting;
    uint32_t at_desk;
    uint64_t held_bytes;
};

/* It must not move. */
struct transport {
    struct event_base *loop;
    struct transport_limits limits;
    SSL_CTX *tls; /* owned; NULL serves plain HTTP */
    struct desk *desk;
    struct tally tally;
    bool is_stopping;

    struct listener *listeners;
    struct sources sources;
    struct connection_list connections;
    struct connection_list closed; /* to be freed when the turn ends */
    uint32_t connection_count;     /* with closed ones whose errand the desk still has */

    struct errand *errands; /* of this turn */
    struct errand **errands_end;
    int wake_pipe[2];
    struct event *wake;

    struct downloads downloads;
    void *accounts; /* a tree of those with event channels */
    void *machines; /* a tree of those on the relay */
};

/* It must be closed, whatever the result. */
playlog_result transport_open(struct transport *transport, const struct transport_limits *limits,
                              playlog_error *error);

/* The desk must be closed first, as it may wake the transport until then. */
void transport_close(struct transport *transport);

/* For desk_options, with the transport as the context. */
void transport_wake(void *context);

/* Serves until transport_stop has been called and the desk has returned every errand. */
playlog_result transport_run(struct transport *transport, playlog_error *error);

/* Takes no more requests, and answers those in flight. A second call gives up on those too. */
void transport_stop(struct transport *transport);

static inline struct timeval timeval_of_ms(uint32_t ms)
{
    return (struct timeval){.tv_sec = ms / 1000, .tv_usec = (suseconds_t)(ms % 1000) * 1000};
}

#endif
