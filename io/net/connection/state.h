/*
 * A line from within. It all belongs to the line's thread, but for what is marked otherwise. Each
 * part has a `tend` function, which does whatever is due, and is called until nothing stirs.
 */
#ifndef IO_NET_CONNECTION_STATE_H
#define IO_NET_CONNECTION_STATE_H

#include "io/net/accounts/account.h"
#include "io/net/accounts/vault.h"
#include "io/net/connection/options.h"
#include "io/net/connection/response.h"
#include "io/net/control/call.h"
#include "io/net/control/greeting.h"
#include "io/net/control/picture_cache.h"
#include "io/net/realtime/relay_link.h"
#include "io/system.h"

#define LONG_WAIT_NS (3600 * SECOND_NS)

enum connection_stage {
    CONNECTION_OPEN,
    CONNECTION_CLOSING, /* What the game has sent still goes out. */
    CONNECTION_ENDING,  /* Only a renewal that the server may have seen does. */
};

struct connection {
    /* Constant. */
    struct configuration configuration;
    struct connection_options options;
    struct thread thread;

    struct mutex mutex;
    struct task_queue inbox; /* under the mutex */
    struct completion_queue response;
    struct task closure;
    _Atomic enum connection_stage stage;
    int64_t ending_at_ns;

    int64_t now_ns;
    int64_t wake_at_ns;
    bool is_stirred;

    struct http http;
    struct greeting greeting;
    struct calls calls;
    struct accounts accounts;
    struct relay_link relay;

    struct worker vault_worker;
    struct vault vault; /* that worker's */
    struct worker cache_worker;
    struct picture_cache cache; /* that worker's */
};

/* Thread: any. */
void connection_rouse(struct connection *connection);

/* If it is not, the thread will wake when it is. */
bool connection_is_due(struct connection *connection, int64_t at_ns);

/* The time after an interval, which PLAYLOG_ONLINE_SPEEDUP shortens. */
int64_t connection_after(const struct connection *connection, int64_t interval_ms);

/* Doubles `*pause_ms` within these bounds, and gives the time after it. Zero starts afresh. */
int64_t connection_back_off(const struct connection *connection, int64_t *pause_ms, int64_t min_ms,
                            int64_t max_ms);

#endif
