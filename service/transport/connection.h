/*
 * One client's socket, buffers, deadline and errand. A connection that is closed stays in memory
 * until the loop's turn ends and its errand is back, so any call may close one, and none frees it.
 */
#ifndef SERVICE_TRANSPORT_CONNECTION_H
#define SERVICE_TRANSPORT_CONNECTION_H

#include "service/transport/net/stream.h"
#include "service/transport/transport.h"

/* What speaks on a connection: HTTP, and perhaps WebSocket after it. Each call gets its state. */
struct protocol {
    void (*receive)(void *state); /* It consumes what it can of `input`. */
    void (*drained)(void *state); /* Output that had to wait has gone. */
    void (*expired)(void *state);
    void (*answered)(void *state, struct server_request *errand); /* even after a close */
    void (*stop)(void *state);                                    /* The server is stopping. */
    void (*closed)(void *state);
    void (*free)(void *state);
};

enum client_connection_stage {
    CONNECTION_SHAKING_HANDS,
    CONNECTION_OPEN,
    CONNECTION_FINISHING,
    CONNECTION_CLOSED,
};

struct client_connection {
    struct http_server *transport;
    LIST_ENTRY(client_connection) siblings;
    enum client_connection_stage stage;
    enum surface surface;
    struct in6_addr host;
    struct source *source; /* NULL unless it counts against its address */

    const struct protocol *protocol;
    void *state;

    struct stream stream;
    struct event *readable;
    struct event *writable;
    struct event *read_again; /* for bytes that have left the socket already */
    struct event *deadline;
    bool is_paused;
    bool has_unseen_input;
    bool read_awaits_write;

    struct buffer input;
    struct buffer output;
    struct buffer attachment; /* follows `output`, to spare a large file a copy */
    size_t attachment_sent;

    struct server_request errand;
    bool is_asking;
};

struct arrival {
    int socket;
    enum surface surface;
    struct in6_addr host;
    struct source *source;
};

/* It takes the socket and the source, even if it gives NULL. Set its protocol next. */
struct client_connection *client_connection_open(struct http_server *transport,
                                                 const struct arrival *arrival);

/* Drops it, with whatever is unsent. */
void client_connection_close(struct client_connection *connection);

/*
 * Sends what waits, then reads on until the peer closes or the deadline passes. Closing with input
 * unread would reset the connection, and the peer could lose the last of the output.
 */
void client_connection_finish(struct client_connection *connection);

void client_connection_stop(struct client_connection *connection);
void connections_free_closed(struct http_server *transport);

/* Replaces the last one. Unlike a timeout for inactivity, a trickle of bytes does not move it. */
void client_connection_set_deadline(struct client_connection *connection, uint32_t ms);

/* While it is paused, what the peer sends waits in the kernel. */
void client_connection_pause(struct client_connection *connection);
void client_connection_resume(struct client_connection *connection);

/* True if all the output has gone. If not, `drained` or `closed` tells the end. */
bool client_connection_flush(struct client_connection *connection);

static inline bool client_connection_has_output(const struct client_connection *connection)
{
    return connection->output.size > 0 || connection->attachment.size > 0;
}

/* Frees its place among the control connections and those of its address. */
void client_connection_move_to(struct client_connection *connection, enum surface surface);

/* An empty errand to fill in, which goes to the desk when this turn ends. One at a time. */
struct server_request *client_connection_ask(struct client_connection *connection,
                                             enum server_request_kind kind);
void client_connection_take_answer(struct client_connection *connection);

#endif
