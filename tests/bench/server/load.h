/* The load generator: one thread that keeps a request in flight on each of 64 TLS connections. */
#ifndef TESTS_BENCH_SERVER_LOAD_H
#define TESTS_BENCH_SERVER_LOAD_H

#include "tests/service/support/link.h"

#define CERTIFICATE "certificate.pem"
#define PRIVATE_KEY "key.pem"

enum {
    LOAD_CONNECTIONS = 64
};

struct load {
    uint16_t port;
    bool is_echoed; /* Each request comes back as it is, in place of an answer. */
    uint32_t count;
    void (*put_request)(void *context, uint32_t connection, struct buffer *body);
    /* Optional. It sees only answers that say OK; any other ends the benchmark. */
    void (*take_answer)(void *context, uint32_t connection, struct span body);
    void *context;
};

/* The time for all of it over the number of requests, in nanoseconds. Connecting is left out. */
double load_run(const struct load *load);

/* To loopback, trusting CERTIFICATE. */
struct link load_connect(uint16_t port);

#endif
