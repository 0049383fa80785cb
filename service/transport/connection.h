/*
 * One client's socket, buffers, deadline and queued request. A closed connection stays in memory
 * until the loop's iteration ends and its request is back, so any function may close one.
 */
#ifndef SERVICE_TRANSPORT_CONNECTION_H
#define SERVICE_TRANSPORT_CONNECTION_H

#include "service/transport/net/stream.h"
#include "service/transport/server.h"

/* A connection speaks HTTP, and perhaps WebSocket after it. Each function gets its `state`. */
struct connection_protocol {
    void (*receive)(void *state); /* It consumes what it can of `input`. */
    void (*drained)(void *state); /* Output that had to wait has gone. */
    void (*expired)(void *state);
    /* It runs even after a close. */
    void (*completed)(void *state, struct server_request *request);
    void (*stop)(void *state); /* The server is stopping. */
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
    struct http_server *server;
    LIST_ENTRY(client_connection) siblings;
    enum client_connection_stage stage;
    enum surface surface;
    struct in6_addr host;
    struct source *source; /* It is NULL unless the connection counts against its address. */

    const struct connection_protocol *protocol;
    void *state;

    struct socket_stream stream;
    struct event *readable;
    struct event *writable;
    struct event *read_again; /* It fires for bytes that have already left the socket. */
    struct event *deadline;
    bool may_have_proxy_header; /* It is from a trusted proxy, and nothing has been read yet. */
    bool is_paused;
    bool has_unseen_input;
    bool read_awaits_write;

    struct buffer input;
    struct buffer output;
    struct buffer attachment; /* It follows `output`, and spares a large file a copy. */
    size_t attachment_sent;

    struct server_request request;
    bool has_queued_request;
};

struct accepted_socket {
    int socket;
    enum surface surface;
    struct in6_addr host;
    struct source *source;
};

/* Takes the socket and the source, even if it returns NULL. Set the connection's protocol next. */
struct client_connection *client_connection_open(struct http_server *server,
                                                 const struct accepted_socket *arrival);

/* Closes the connection at once, and drops whatever is unsent. */
void client_connection_close(struct client_connection *connection);

/*
 * Sends what waits, then reads on until the peer closes or the deadline passes. Closing with input
 * unread would reset the connection, and the peer could lose the last of the output.
 */
void client_connection_finish(struct client_connection *connection);

/* The first tells a connection that the server is stopping. The second frees the closed ones. */
void client_connection_stop(struct client_connection *connection);
void connections_free_closed(struct http_server *server);

/* Replaces the deadline. Unlike a timeout for inactivity, a trickle of bytes does not move it. */
void client_connection_set_deadline(struct client_connection *connection, uint32_t ms);

/* These stop and restart reading. Meanwhile, what the peer sends waits in the kernel. */
void client_connection_pause(struct client_connection *connection);
void client_connection_resume(struct client_connection *connection);

/* Sends output. Returns true if all has gone; otherwise `drained` or `closed` is called later. */
bool client_connection_flush(struct client_connection *connection);

static inline bool client_connection_has_output(const struct client_connection *connection)
{
    return connection->output.size > 0 || connection->attachment.size > 0;
}

/* Counts the connection on another surface, and no longer against its address. */
void client_connection_move_to(struct client_connection *connection, enum surface surface);

/*
 * Returns an empty request to fill in, which is queued when the loop's iteration ends. There is one
 * at a time. client_connection_complete hands it to the protocol once it is finished.
 */
struct server_request *client_connection_submit(struct client_connection *connection,
                                                enum server_request_kind kind);
void client_connection_complete(struct client_connection *connection);

#endif
