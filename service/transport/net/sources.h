/* How many connections each client address holds, and how many it has opened lately. */
#ifndef SERVICE_TRANSPORT_NET_SOURCES_H
#define SERVICE_TRANSPORT_NET_SOURCES_H

#include "service/transport/limits.h"

#include <netinet/in.h>
#include <sys/queue.h>

struct source;

struct sources {
    void *tree;
    /* These have no connection. The longest idle is first. */
    TAILQ_HEAD(source_queue, source) idle;
    uint32_t idle_count;
};

void sources_init(struct sources *sources);

/* Frees the sources, which must all have been released. */
void sources_free(struct sources *sources);

/* Counts a new connection, or returns NULL to refuse it. An IPv6 /64 counts as one address. */
struct source *sources_admit(struct sources *sources, struct in6_addr host,
                             const struct http_server_limits *limits);
void sources_release(struct sources *sources, struct source *source);

#endif
