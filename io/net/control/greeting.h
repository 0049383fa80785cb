/* Whether the server answers, and what it has said that it can do. */
#ifndef IO_NET_CONTROL_GREETING_H
#define IO_NET_CONTROL_GREETING_H

#include "io/net/line.h"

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

void greeting_tend(struct line *line);

/* Says hello, unless that is under way. If it fails, so do the calls that wait for it. */
void greeting_ask(struct line *line);

bool greeting_offers(const struct greeting *greeting, const char *capability);

/* Any call but `hello` tells how it fared. */
void greeting_note_answer(struct line *line);
void greeting_note_outage(struct line *line);

#endif
