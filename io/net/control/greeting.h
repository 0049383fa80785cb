/* Whether the server answers, and what it has said that it can do. */
#ifndef IO_NET_CONTROL_GREETING_H
#define IO_NET_CONTROL_GREETING_H

#include "io/net/connection.h"

#include <stdatomic.h>

struct greeting {
    atomic_bool is_unreachable;
    bool is_current; /* `hello` has been answered, with no outage since */
    bool is_asking;
    struct json_document document;
    const struct json *capabilities;
    int64_t probe_at_ns;
    int64_t probe_pause_ms;
};

void greeting_tend(struct connection *connection);

/* Says hello, unless that is under way. If it fails, so do the calls that wait for it. */
void greeting_ask(struct connection *connection);

bool greeting_offers(const struct greeting *greeting, enum capability capability);

/* Any call but `hello` tells how it fared. */
void greeting_note_answer(struct connection *connection);
void greeting_note_outage(struct connection *connection);

#endif
