/*
 * A faulty network between a game and the test's server. It takes plain HTTP on 127.0.0.1, and
 * passes it on over TLS. WebSockets pass untouched. It needs no test framework; any thread may
 * call.
 */
#ifndef TESTS_SERVICE_SUPPORT_PROXY_H
#define TESTS_SERVICE_SUPPORT_PROXY_H

#include "tests/service/support/raw_connection.h"

enum proxy_fault_kind {
    PROXY_PASS,

    /* The server never sees the request. */
    PROXY_DROP_REQUEST,
    PROXY_REFUSE,   /* The proxy refuses with the code in `text`. */
    PROXY_ANSWER,   /* The proxy answers OK, with the result in `text`. */
    PROXY_REDIRECT, /* The proxy redirects to the URL in `text`. */

    /* With these the server has acted on the request. */
    PROXY_DROP_REPLY,
    PROXY_DELAY, /* The response is `delay_ms` late. */
    PROXY_DOUBLE,
    PROXY_CUT_SHORT,
    PROXY_OVERSIZE,
    PROXY_GARBLE,
    PROXY_REPLACE, /* `text` replaces the first `old_text` in the body. */
};

/* The texts must outlive the proxy. */
struct proxy_fault {
    enum proxy_fault_kind kind;
    const char *matching; /* The request must contain this text, unless it is NULL. */
    uint32_t times;       /* 0 means once. */
    uint32_t delay_ms;
    const char *text;
    const char *old_text;
};

struct proxy;

/* Starts a proxy, or aborts. */
struct proxy *proxy_start(uint16_t server_port, tls_trust *trust);

/* Stops and frees the proxy, which may be NULL. */
void proxy_stop(struct proxy *proxy);

uint16_t proxy_port(const struct proxy *proxy);

/* A request suffers the oldest fault that matches it. */
void proxy_inject(struct proxy *proxy, struct proxy_fault fault);

/* While this is set, `hello` lists none of playlogd's own capabilities, as a server of CNA's. */
void proxy_withhold_capabilities(struct proxy *proxy, bool withholds);

/* Forgets the faults that are left. */
void proxy_heal(struct proxy *proxy);

/* Breaks every connection, WebSockets too. */
void proxy_cut_all(struct proxy *proxy);

/* Returns how many requests so far had this text in their head or body. */
uint32_t proxy_count(struct proxy *proxy, const char *part);

/* Returns the body of the one with that index, or NULL. It lasts until the proxy stops. */
const char *proxy_request(struct proxy *proxy, const char *part, uint32_t index);

uint32_t proxy_connections(struct proxy *proxy);

#endif
