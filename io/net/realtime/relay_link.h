/* This machine's connection to the relay. */
#ifndef IO_NET_REALTIME_RELAY_LINK_H
#define IO_NET_REALTIME_RELAY_LINK_H

#include "io/net/connection.h"
#include "io/net/realtime/channel.h"

enum {
    MATCH_ID_MAX = 64
};

/* What the game has asked for last. */
struct relay_wish {
    uint32_t serial;
    uint64_t tag; /* 0 for no relay */
    char match[MATCH_ID_MAX + 1];
    account_handle participants[PLAYLOG_PLAYERS_MAX];
};

struct outgoing_frame;

struct relay_link {
    /* Under the line's mutex. */
    struct relay_wish wish;
    bool takes_datagrams;
    struct outgoing_frame *first;
    struct outgoing_frame *last;
    uint32_t waiting;

    struct relay_wish seen;
    struct relay_wish granted;
    struct channel channel;
    bool is_up;
    bool is_asking;
    struct response *loss; /* made beforehand; it holds the latest reason */
    int64_t give_up_at_ns;
    int64_t retry_at_ns;
    int64_t retry_pause_ms;
    int64_t paid_until_ns; /* when what was sent would have gone, at the steady rate */
};

/* Under the mutex, as the inbox is taken: so what the game sent before its wish comes before it. */
void relay_link_read_wish(struct relay_link *relay);

void relay_link_tend(struct connection *connection);
void relay_link_destroy(struct connection *connection);

#endif
