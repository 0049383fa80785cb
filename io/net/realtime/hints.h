/* An account's event channel. */
#ifndef IO_NET_REALTIME_HINTS_H
#define IO_NET_REALTIME_HINTS_H

#include "io/net/realtime/channel.h"

struct account;

struct hints {
    bool are_coming; /* written under the line's mutex */
    struct channel channel;
    uint32_t token_serial;
    int64_t retry_at_ns;
    int64_t retry_pause_ms;
    int64_t settled_at_ns;
};

void hints_tend(struct connection *connection, struct account *account);
void hints_close(struct connection *connection, struct hints *hints);

#endif
