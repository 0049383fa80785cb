#include "service/transport/connection.h"

#include "io/system.h"
#include "service/transport/text.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    READ_SIZE = 16384,         /* one TLS record */
    TURN_OUTPUT_MAX = 1 << 18, /* so that a fast download does not keep others waiting */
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

static void read_next_turn(struct client_connection *connection)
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
    if (connection->has_unseen_input || stream_has_read_ahead(&connection->stream))
        read_next_turn(connection);
}

static void note_handshake(struct client_connection *connection)
{
    if (connection->stage != CONNECTION_SHAKING_HANDS) return;
    if (!stream_is_established(&connection->stream)) return;
    connection->stage = CONNECTION_OPEN;
    client_connection_set_deadline(connection, connection->transport->limits.request_ms);
}

static bool read_input(struct client_connection *connection)
{
    char bytes[READ_SIZE];
    size_t size = 0;
    enum stream_status status = stream_read(&connection->stream, bytes, sizeof bytes, &size);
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

/* One read a turn, and none before the last is dealt with: a flood gets no more than its share. */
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
    if (!connection->is_paused && stream_has_read_ahead(&connection->stream))
        read_next_turn(connection);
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
        enum stream_status status = STREAM_WANTS_WRITE;
        if (sent < TURN_OUTPUT_MAX)
            status = stream_write(&connection->stream, next_output(connection), &size);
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
        read_next_turn(connection);
    }
    if (!client_connection_has_output(connection) || !client_connection_flush(connection)) return;
    if (connection->stage == CONNECTION_FINISHING)
        stream_end_output(&connection->stream);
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

struct client_connection *client_connection_open(struct http_server *transport,
                                                 const struct arrival *arrival)
{
    int socket = arrival->socket;
    struct client_connection *connection = malloc(sizeof *connection);
    if (!connection) {
        if (arrival->source) sources_release(&transport->sources, arrival->source);
        close(socket);
        return NULL;
    }
    struct event_base *loop = transport->loop;
    *connection = (struct client_connection){
        .transport = transport,
        .surface = arrival->surface,
        .host = arrival->host,
        .source = arrival->source,
        .readable = event_new(loop, socket, EV_READ | EV_PERSIST, on_readable, connection),
        .writable = event_new(loop, socket, EV_WRITE, on_writable, connection),
        .read_again = evtimer_new(loop, on_readable, connection),
        .deadline = evtimer_new(loop, on_deadline, connection),
    };
    LIST_INSERT_HEAD(&transport->connections, connection, siblings);
    transport->client_connection_count++;
    transport->tally.open[connection->surface]++;

    SSL_CTX *tls = connection->surface == SURFACE_CONTROL ? transport->tls : NULL;
    if (!stream_open(&connection->stream, socket, tls) || !connection->readable ||
        !connection->writable || !connection->read_again || !connection->deadline) {
        client_connection_close(connection);
        return NULL;
    }
    client_connection_set_deadline(connection, transport->limits.handshake_ms);
    note_handshake(connection);
    await(connection, connection->readable, NULL);
    return is_closed(connection) ? NULL : connection;
}

static void release_source(struct client_connection *connection)
{
    if (connection->source) sources_release(&connection->transport->sources, connection->source);
    connection->source = NULL;
}

void client_connection_move_to(struct client_connection *connection, enum surface surface)
{
    uint32_t *open = connection->transport->tally.open;
    open[connection->surface]--;
    open[surface]++;
    connection->surface = surface;
    release_source(connection);
}

/* It counts against the caps until the desk is done with it, which bounds the desk's queue too. */
static void retire_if_done(struct client_connection *connection)
{
    if (!is_closed(connection) || connection->is_asking) return;
    connection->transport->tally.open[connection->surface]--;
    release_source(connection);
    LIST_INSERT_HEAD(&connection->transport->closed, connection, siblings);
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
    stream_close(&connection->stream);
    buffer_free(&connection->attachment);
    if (connection->protocol) connection->protocol->closed(connection->state);
    retire_if_done(connection);
}

void connections_free_closed(struct http_server *transport)
{
    struct client_connection *connection = LIST_FIRST(&transport->closed);
    LIST_INIT(&transport->closed);
    while (connection) {
        struct client_connection *next = LIST_NEXT(connection, siblings);
        if (connection->protocol) connection->protocol->free(connection->state);
        secret_buffer_free(&connection->input);
        secret_buffer_free(&connection->output);
        free(connection);
        transport->client_connection_count--;
        connection = next;
    }
}

void client_connection_finish(struct client_connection *connection)
{
    if (connection->stage != CONNECTION_OPEN) return;
    connection->stage = CONNECTION_FINISHING;
    if (connection->transport->is_stopping) client_connection_stop(connection);
    client_connection_resume(connection);
    if (client_connection_flush(connection)) stream_end_output(&connection->stream);
}

void client_connection_stop(struct client_connection *connection)
{
    if (connection->stage == CONNECTION_FINISHING)
        client_connection_set_deadline(connection, STOPPING_CLOSE_MS);
    else
        connection->protocol->stop(connection->state);
}

struct server_request *client_connection_ask(struct client_connection *connection,
                                             enum server_request_kind kind)
{
    assert(!connection->is_asking);
    struct http_server *transport = connection->transport;
    struct server_request *errand = &connection->errand;
    *errand = (struct server_request){.owner = connection, .kind = kind};
    memcpy(errand->address, &connection->host, ADDRESS_SIZE);
    connection->is_asking = true;
    *transport->errands_end = errand;
    transport->errands_end = &errand->next;
    return errand;
}

void client_connection_take_answer(struct client_connection *connection)
{
    /* A copy, as the protocol may ask again at once. */
    struct server_request answered = connection->errand;
    sodium_memzero(connection->errand.secret, sizeof connection->errand.secret);
    bool was_closed = is_closed(connection);
    connection->is_asking = false;
    connection->protocol->answered(connection->state, &answered);
    server_request_free(&answered);
    if (was_closed) retire_if_done(connection);
}
