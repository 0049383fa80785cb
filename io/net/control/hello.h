/* Whether the server is reachable, and which capabilities it listed in its response to hello. */
#ifndef IO_NET_CONTROL_HELLO_H
#define IO_NET_CONTROL_HELLO_H

#include "io/net/backoff.h"
#include "io/net/connection.h"

#include <stdatomic.h>

struct hello_state {
    atomic_bool is_unreachable;
    bool is_current; /* The server has answered hello, and there was no outage since. */
    bool is_pending;
    bool offers[CAPABILITY_COUNT];
    struct backoff probe;
};

/* Sends hello at the start, and as a probe during an outage. */
void hello_service(struct connection *connection);

/* Sends hello unless one is pending. If it fails, so do the requests that wait for it. */
void hello_send(struct connection *connection);

/* Every request but hello reports with one of these whether the server answered it. */
void hello_note_response(struct connection *connection);
void hello_note_outage(struct connection *connection);

#endif
