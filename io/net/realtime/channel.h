/* A WebSocket to the server, from the connection through the hello and its welcome. */
#ifndef IO_NET_REALTIME_CHANNEL_H
#define IO_NET_REALTIME_CHANNEL_H

#include "io/net/http/envelope.h"
#include "io/net/http/transfer.h"

#include <wslay/wslay.h>

struct connection;

struct channel_kind {
    const char *route;
    const char *secret_name;
    bool is_binary;
    size_t message_size_max;
    int64_t quiet_seconds_max; /* It pings after this long, and gives up after three times that. */

    /* Neither may close the channel, but the second does by returning false. */
    void (*welcomed)(struct connection *connection, void *owner);
    bool (*received)(struct connection *connection, void *owner, struct span message);
};

enum channel_stage {
    CHANNEL_CLOSED,
    CHANNEL_CONNECTING,
    CHANNEL_UPGRADING,
    CHANNEL_GREETING,
    CHANNEL_WELCOMED,
};

/* Zero is a closed one. */
struct channel {
    enum channel_stage stage;
    const struct channel_kind *kind;
    struct connection *connection;
    void *owner;
    char id[REQUEST_ID_MAX + 1];
    char secret[SECRET_DIGITS + 1];

    struct transfer transfer;
    curl_socket_t socket;
    wslay_event_context_ptr framing;
    struct buffer input;  /* the answer to the upgrade */
    struct buffer output; /* Frames are gathered here, so that many share a TLS record. */
    size_t written;
    size_t offered; /* to a write that would have blocked */
    size_t read_allowance;
    bool is_readable;
    bool is_broken;
    bool is_pinged;
    int64_t heard_at_ns;
};

/* A failure shows in channel_tend. */
void channel_open(struct connection *connection, struct channel *channel,
                  const struct channel_kind *kind, void *owner, const char *secret);

/* Reads and writes what it can. False if the channel has ended, and is now closed. */
bool channel_tend(struct channel *channel);

/* False if the channel has no socket to wait for. */
bool channel_prepare_wait(const struct channel *channel, struct curl_waitfd *wait);

/* Whether the socket has yet to take what was sent before. */
bool channel_is_backed_up(const struct channel *channel);

/* For a welcomed one. It goes out with the next channel_tend or channel_close. */
void channel_send(struct channel *channel, struct span message);

/* Accepts a closed one. */
void channel_close(struct channel *channel);

#endif
