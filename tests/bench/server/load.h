/* The load generator: one thread that keeps a request in flight on each of 64 TLS connections. */
#ifndef TESTS_BENCH_SERVER_LOAD_H
#define TESTS_BENCH_SERVER_LOAD_H

#include "tests/service/support/raw_connection.h"

#define CERTIFICATE "certificate.pem"
#define PRIVATE_KEY "key.pem"

enum {
    LOAD_CONNECTIONS = 64
};

struct load {
    uint16_t port;
    bool is_echoed; /* Each request comes back as it is, in place of a response. */
    uint32_t count;
    void (*put_request)(void *context, uint32_t connection, struct buffer *body);
    /* If set, it gets each response that says OK. Any other response ends the benchmark. */
    void (*take_response)(void *context, uint32_t connection, struct span body);
    void *context;
};

/* Runs the load, and returns the nanoseconds per request. Connecting is left out. */
double load_run(const struct load *load);

/* Connects to loopback, and trusts CERTIFICATE. */
struct raw_connection load_connect(uint16_t port);

#endif
