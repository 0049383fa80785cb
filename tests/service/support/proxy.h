/*
 * A faulty network between a game and the test's server. It takes plain HTTP on 127.0.0.1, and
 * passes it on over TLS. WebSockets pass untouched. It needs no test framework; any thread may
 * call.
 */
#ifndef TESTS_SERVICE_SUPPORT_PROXY_H
#define TESTS_SERVICE_SUPPORT_PROXY_H

#include "tests/service/support/link.h"

enum proxy_fault_kind {
    PROXY_PASS,

    /* The server never sees the request. */
    PROXY_DROP_REQUEST,
    PROXY_REFUSE,   /* with the code in `text` */
    PROXY_ANSWER,   /* OK, with the result in `text` */
    PROXY_REDIRECT, /* to the URL in `text` */

    /* It has acted on it. */
    PROXY_DROP_REPLY,
    PROXY_DELAY, /* by `delay_ms` */
    PROXY_DOUBLE,
    PROXY_CUT_SHORT,
    PROXY_OVERSIZE,
    PROXY_GARBLE,
    PROXY_REPLACE, /* the first `old_text` in the body, by `text` */
};

/* The texts must outlive the proxy. */
struct proxy_fault {
    enum proxy_fault_kind kind;
    const char *matching; /* part of the request, such as an operation's name; NULL for any */
    uint32_t times;       /* 0 for once */
    uint32_t delay_ms;
    const char *text;
    const char *old_text;
};

struct proxy;

/* It aborts if it cannot start. */
struct proxy *proxy_start(uint16_t server_port, tls_trust *trust);

/* Accepts NULL. */
void proxy_stop(struct proxy *proxy);

uint16_t proxy_port(const struct proxy *proxy);

/* A request suffers the oldest fault that matches it. */
void proxy_inject(struct proxy *proxy, struct proxy_fault fault);

/* Forgets the faults that are left. */
void proxy_heal(struct proxy *proxy);

/* Breaks every connection, WebSockets too. */
void proxy_cut_all(struct proxy *proxy);

/* How many requests so far had this in their head or body. */
uint32_t proxy_count(struct proxy *proxy, const char *part);

/* The body of the one of them with that index, until the proxy stops. NULL if there is none. */
const char *proxy_request(struct proxy *proxy, const char *part, uint32_t index);

uint32_t proxy_connections(struct proxy *proxy);

#endif
