#include "service/transport/net/sources.h"

#include "io/system.h"
#include "service/transport/server.h"

#include <stdlib.h>

#define MINUTE_NS INT64_C(60000000000)

enum {
    IDLE_SOURCES_MAX = 65536, /* Beyond this the oldest is forgotten, and nobody is refused. */
};

struct source {
    struct in6_addr host; /* It comes first, because it is the tree's key. */
    uint32_t open;
    uint32_t accepted; /* It counts the minute that ends at `minute_end_ns`. */
    int64_t minute_end_ns;
    TAILQ_ENTRY(source) idle;
};

static int compare_hosts(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct in6_addr));
}

void sources_init(struct sources *sources)
{
    *sources = (struct sources){0};
    TAILQ_INIT(&sources->idle);
}

static void leave_idle(struct sources *sources, struct source *source)
{
    TAILQ_REMOVE(&sources->idle, source, idle);
    sources->idle_count--;
}

static void forget_stale(struct sources *sources, int64_t now_ns)
{
    struct source *oldest = TAILQ_FIRST(&sources->idle);
    while (oldest && (oldest->minute_end_ns <= now_ns || sources->idle_count > IDLE_SOURCES_MAX)) {
        struct source *next = TAILQ_NEXT(oldest, idle);
        leave_idle(sources, oldest);
        tdelete(oldest, &sources->tree, compare_hosts);
        free(oldest);
        oldest = next;
    }
}

void sources_free(struct sources *sources)
{
    forget_stale(sources, INT64_MAX);
}

static struct source *add_source(struct sources *sources, struct in6_addr host, int64_t now_ns)
{
    struct source *source = malloc(sizeof *source);
    if (!source) return NULL;
    *source = (struct source){
        .host = host, .open = 1, .accepted = 1, .minute_end_ns = now_ns + MINUTE_NS};
    if (tsearch(source, &sources->tree, compare_hosts)) return source;
    free(source);
    return NULL;
}

struct source *sources_admit(struct sources *sources, struct in6_addr host,
                             const struct http_server_limits *limits)
{
    int64_t now_ns = clock_steady_ns();
    forget_stale(sources, now_ns);
    host = host_for_limits(host);

    struct source *source = tree_find(&host, &sources->tree, compare_hosts);
    if (!source) return add_source(sources, host, now_ns);
    if (source->minute_end_ns <= now_ns) {
        source->minute_end_ns = now_ns + MINUTE_NS;
        source->accepted = 0;
    }
    if (source->open >= limits->address_connections) return NULL;
    if (source->accepted >= limits->address_accepts) return NULL;

    if (source->open == 0) leave_idle(sources, source);
    source->open++;
    source->accepted++;
    return source;
}

void sources_release(struct sources *sources, struct source *source)
{
    if (--source->open > 0) return;
    TAILQ_INSERT_TAIL(&sources->idle, source, idle);
    sources->idle_count++;
}
