#include "service/transport/connection.h"

#include "io/system.h"
#include "service/transport/net/proxy_header.h"
#include "service/transport/text.h"

#include <assert.h>
#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    READ_SIZE = 16384,        /* This is one TLS record. */
    FLUSH_SIZE_MAX = 1 << 18, /* A fast download must not keep others waiting. */
    STOPPING_CLOSE_MS = 100,
};

static bool is_closed(const struct client_connection *connection)
{
    return connection->stage == CONNECTION_CLOSED;
}

static void await(struct client_connection *connection, struct event *event,
                  const struct timeval *timeout)
{
    if (!is_closed(connection) && event_add(event, timeout) != 0)
        client_connection_close(connection);
}

static void read_again_soon(struct client_connection *connection)
{
    await(connection, connection->read_again, &(struct timeval){0});
}

void client_connection_set_deadline(struct client_connection *connection, uint32_t ms)
{
    struct timeval timeout = timeval_of_ms(ms);
    await(connection, connection->deadline, &timeout);
}

/* The socket stays in the poll set unless it signals, which saves two system calls a request. */
void client_connection_pause(struct client_connection *connection)
{
    connection->is_paused = true;
}

void client_connection_resume(struct client_connection *connection)
{
    connection->is_paused = false;
    connection->has_unseen_input = connection->input.size > 0;
    await(connection, connection->readable, NULL);
    if (connection->has_unseen_input || socket_stream_has_read_ahead(&connection->stream))
        read_again_soon(connection);
}

static void note_handshake(struct client_connection *connection)
{
    if (connection->stage != CONNECTION_SHAKING_HANDS) return;
    if (!socket_stream_is_established(&connection->stream)) return;
    connection->stage = CONNECTION_OPEN;
    client_connection_set_deadline(connection, connection->server->limits.request_ms);
}

/* A client that a balancer names counts from then on as if it had connected itself. */
static bool admit_named_client(struct client_connection *connection)
{
    struct http_server *server = connection->server;
    if (proxies_include(&server->proxies, connection->host)) return true;
    connection->source = sources_admit(&server->sources, connection->host, &server->limits);
    server->metrics.refused[connection->surface] += !connection->source;
    return connection->source != NULL;
}

/* Returns whether the connection's own bytes come next. */
static bool take_proxy_header(struct client_connection *connection)
{
    char bytes[PROXY_HEADER_MAX];
    int socket = connection->stream.socket;
    ssize_t seen = recv(socket, bytes, sizeof bytes, MSG_PEEK);
    if (seen < 0 && (errno == EAGAIN || errno == EINTR)) return false;
    connection->may_have_proxy_header = false;
    size_t size = 0;
    if (seen > 0 &&
        proxy_header_read((struct span){bytes, (size_t)seen}, &size, &connection->host) &&
        (size == 0 || recv(socket, bytes, size, 0) == (ssize_t)size) &&
        admit_named_client(connection))
        return true;
    client_connection_close(connection);
    return false;
}

static bool read_input(struct client_connection *connection)
{
    if (connection->may_have_proxy_header && !take_proxy_header(connection)) return false;
    char bytes[READ_SIZE];
    size_t size = 0;
    enum socket_stream_status status =
        socket_stream_read(&connection->stream, bytes, sizeof bytes, &size);
    note_handshake(connection);
    if (status == STREAM_MOVED) {
        put_bytes(&connection->input, bytes, size);
        sodium_memzero(bytes, size);
    }
    if (status == STREAM_ENDED || connection->input.failed) client_connection_close(connection);
    if (is_closed(connection)) return false;

    if (status == STREAM_WANTS_WRITE) {
        connection->read_awaits_write = true;
        event_del(connection->readable);
        await(connection, connection->writable, NULL);
    }
    return status == STREAM_MOVED;
}

/* Reads once per loop iteration, and only after the last read is handled, so no peer can flood. */
static void on_readable(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    struct client_connection *connection = context;
    if (connection->is_paused) {
        event_del(connection->readable);
        return;
    }
    if (!connection->has_unseen_input && !read_input(connection)) return;
    connection->has_unseen_input = false;

    if (connection->stage == CONNECTION_FINISHING)
        buffer_consume(&connection->input, connection->input.size);
    else
        connection->protocol->receive(connection->state);
    if (!connection->is_paused && socket_stream_has_read_ahead(&connection->stream))
        read_again_soon(connection);
}

static struct span next_output(const struct client_connection *connection)
{
    if (connection->output.size > 0) return buffer_span(&connection->output);
    return (struct span){connection->attachment.data + connection->attachment_sent,
                         connection->attachment.size - connection->attachment_sent};
}

static void consume_output(struct client_connection *connection, size_t size)
{
    if (connection->output.size > 0) {
        buffer_consume(&connection->output, size);
        return;
    }
    connection->attachment_sent += size;
    if (connection->attachment_sent < connection->attachment.size) return;
    buffer_free(&connection->attachment);
    connection->attachment_sent = 0;
}

bool client_connection_flush(struct client_connection *connection)
{
    if (connection->output.failed) client_connection_close(connection);
    if (is_closed(connection)) return false;

    for (size_t sent = 0; client_connection_has_output(connection);) {
        size_t size = 0;
        enum socket_stream_status status = STREAM_WANTS_WRITE;
        if (sent < FLUSH_SIZE_MAX)
            status = socket_stream_write(&connection->stream, next_output(connection), &size);
        if (status == STREAM_WANTS_WRITE) {
            await(connection, connection->writable, NULL);
            return false;
        }
        if (status != STREAM_MOVED) {
            client_connection_close(connection);
            return false;
        }
        consume_output(connection, size);
        sent += size;
    }
    return true;
}

static void on_writable(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    struct client_connection *connection = context;
    if (connection->read_awaits_write) {
        connection->read_awaits_write = false;
        await(connection, connection->readable, NULL);
        read_again_soon(connection);
    }
    if (!client_connection_has_output(connection) || !client_connection_flush(connection)) return;
    if (connection->stage == CONNECTION_FINISHING)
        socket_stream_end_output(&connection->stream);
    else
        connection->protocol->drained(connection->state);
}

static void on_deadline(evutil_socket_t none, short what, void *context)
{
    (void)none;
    (void)what;
    struct client_connection *connection = context;
    if (connection->stage == CONNECTION_OPEN)
        connection->protocol->expired(connection->state);
    else
        client_connection_close(connection);
}

struct client_connection *client_connection_open(struct http_server *server,
                                                 const struct accepted_socket *arrival)
{
    int socket = arrival->socket;
    struct client_connection *connection = malloc(sizeof *connection);
    if (!connection) {
        if (arrival->source) sources_release(&server->sources, arrival->source);
        close(socket);
        return NULL;
    }
    struct event_base *loop = server->loop;
    *connection = (struct client_connection){
        .server = server,
        .surface = arrival->surface,
        .host = arrival->host,
        .source = arrival->source,
        .may_have_proxy_header =
            arrival->surface == SURFACE_CONTROL && proxies_include(&server->proxies, arrival->host),
        .readable = event_new(loop, socket, EV_READ | EV_PERSIST, on_readable, connection),
        .writable = event_new(loop, socket, EV_WRITE, on_writable, connection),
        .read_again = evtimer_new(loop, on_readable, connection),
        .deadline = evtimer_new(loop, on_deadline, connection),
    };
    LIST_INSERT_HEAD(&server->connections, connection, siblings);
    server->connection_count++;
    server->metrics.open[connection->surface]++;

    SSL_CTX *tls = connection->surface == SURFACE_CONTROL ? server->tls : NULL;
    if (!socket_stream_open(&connection->stream, socket, tls) || !connection->readable ||
        !connection->writable || !connection->read_again || !connection->deadline) {
        client_connection_close(connection);
        return NULL;
    }
    client_connection_set_deadline(connection, server->limits.handshake_ms);
    note_handshake(connection);
    await(connection, connection->readable, NULL);
    return is_closed(connection) ? NULL : connection;
}

static void release_source(struct client_connection *connection)
{
    if (connection->source) sources_release(&connection->server->sources, connection->source);
    connection->source = NULL;
}

void client_connection_move_to(struct client_connection *connection, enum surface surface)
{
    uint32_t *open = connection->server->metrics.open;
    open[connection->surface]--;
    open[surface]++;
    connection->surface = surface;
    release_source(connection);
}

/* A connection counts against the caps until its request is back, which bounds the queue too. */
static void retire_if_done(struct client_connection *connection)
{
    if (!is_closed(connection) || connection->has_queued_request) return;
    connection->server->metrics.open[connection->surface]--;
    release_source(connection);
    LIST_INSERT_HEAD(&connection->server->closed, connection, siblings);
}

void client_connection_close(struct client_connection *connection)
{
    if (is_closed(connection)) return;
    connection->stage = CONNECTION_CLOSED;
    LIST_REMOVE(connection, siblings);

    struct event *events[] = {connection->readable, connection->writable, connection->read_again,
                              connection->deadline};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        if (events[i]) event_free(events[i]);
    }
    socket_stream_close(&connection->stream);
    buffer_free(&connection->attachment);
    if (connection->protocol) connection->protocol->closed(connection->state);
    retire_if_done(connection);
}

void connections_free_closed(struct http_server *server)
{
    struct client_connection *connection = LIST_FIRST(&server->closed);
    LIST_INIT(&server->closed);
    while (connection) {
        struct client_connection *next = LIST_NEXT(connection, siblings);
        if (connection->protocol) connection->protocol->free(connection->state);
        secret_buffer_free(&connection->input);
        secret_buffer_free(&connection->output);
        free(connection);
        server->connection_count--;
        connection = next;
    }
}

void client_connection_finish(struct client_connection *connection)
{
    if (connection->stage != CONNECTION_OPEN) return;
    connection->stage = CONNECTION_FINISHING;
    if (connection->server->is_stopping) client_connection_stop(connection);
    client_connection_resume(connection);
    if (client_connection_flush(connection)) socket_stream_end_output(&connection->stream);
}

void client_connection_stop(struct client_connection *connection)
{
    if (connection->stage == CONNECTION_FINISHING)
        client_connection_set_deadline(connection, STOPPING_CLOSE_MS);
    else
        connection->protocol->stop(connection->state);
}

struct server_request *client_connection_submit(struct client_connection *connection,
                                                enum server_request_kind kind)
{
    assert(!connection->has_queued_request);
    struct server_request *request = &connection->request;
    *request = (struct server_request){.owner = connection, .kind = kind};
    connection->has_queued_request = true;
    requests_add(&connection->server->requests, request);
    return request;
}

void client_connection_complete(struct client_connection *connection)
{
    /* The request is copied, because the protocol may submit another at once. */
    struct server_request completed = connection->request;
    sodium_memzero(connection->request.secret, sizeof connection->request.secret);
    bool was_closed = is_closed(connection);
    connection->has_queued_request = false;
    connection->protocol->completed(connection->state, &completed);
    server_request_free(&completed);
    if (was_closed) retire_if_done(connection);
}
