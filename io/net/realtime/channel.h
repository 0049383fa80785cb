/* A channel of messages to and from the server. It opens with a hello that the server welcomes. */
#ifndef IO_NET_REALTIME_CHANNEL_H
#define IO_NET_REALTIME_CHANNEL_H

#include "io/net/http/envelope.h"
#include "io/net/realtime/websocket.h"

struct connection;

enum channel_message_kind {
    MESSAGE_TEXT,
    MESSAGE_BINARY,
    MESSAGE_PING, /* A received one stands for any sign of life. */
};

struct channel_kind {
    const char *path;
    const char *secret_name;
    enum channel_message_kind message_kind;
    size_t message_size_max;
    int64_t quiet_seconds_max; /* The channel pings after this, and fails after three times this. */

    /* Neither handler may close the channel. The second makes it fail by returning false. */
    void (*on_welcome)(struct connection *connection, void *owner);
    bool (*on_message)(struct connection *connection, void *owner, struct span message);
};

/* A zeroed channel is closed. */
struct realtime_channel {
    enum {
        CHANNEL_CLOSED,
        CHANNEL_OPENING,
        CHANNEL_WELCOMED,
    } stage;
    const struct channel_kind *kind;
    struct connection *connection;
    void *owner;
    char id[PROTOCOL_REQUEST_ID_SIZE_MAX + 1];
    char secret[PROTOCOL_SECRET_DIGITS + 1];

    struct transfer stream;
    struct websocket_client websocket;
    bool is_backed_up; /* The stream has not yet taken all that was sent. */
    bool has_failed;
    bool has_pinged;
    int64_t heard_at_ns;
};

/* Carries a channel's messages over its stream, once that has connected. */
struct framing {
    /* Reads and writes what it can. It calls channel_say_hello once, and then channel_receive. */
    void (*service)(struct realtime_channel *channel);
    /* Queues a message, which goes out with the next `service` or `close`. */
    void (*send)(struct realtime_channel *channel, enum channel_message_kind kind,
                 struct span message);
    void (*close)(struct realtime_channel *channel);
};

void channel_say_hello(struct realtime_channel *channel);
void channel_receive(struct realtime_channel *channel, enum channel_message_kind kind,
                     struct span message);

/* Begins to open a channel. A failure shows in channel_service. */
void channel_open(struct connection *connection, struct realtime_channel *channel,
                  const struct channel_kind *kind, void *owner, const char *secret);

/* Reads and writes what it can. Returns false if the channel has failed, and is now closed. */
bool channel_service(struct realtime_channel *channel);

/* Closes a channel, unless it is closed. */
void channel_close(struct realtime_channel *channel);

#endif
