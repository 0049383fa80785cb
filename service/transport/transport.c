#include "service/transport/transport.h"

#include "io/system.h"
#include "service/transport/connection.h"
#include "service/transport/net/listener.h"
#include "service/transport/realtime/event_channel.h"

#include <errno.h>
#include <unistd.h>

enum {
    READ_END,
    WRITE_END,
};

void http_server_wake(void *context)
{
    const struct http_server *transport = context;
    /* Only a full pipe refuses, and that wakes the loop as well. */
    ssize_t written = write(transport->wake_pipe[WRITE_END], "", 1);
    (void)written;
}

static void take_errands(evutil_socket_t pipe_end, short what, void *context)
{
    (void)what;
    struct http_server *transport = context;
    char wakes[64];
    if (read(pipe_end, wakes, sizeof wakes) <= 0) return;

    struct server_request *errand = request_queue_take(transport->queue);
    while (errand) {
        struct server_request *next = errand->next;
        for (uint32_t i = 0; i < errand->hints.count; i++)
            event_channels_hint(transport, errand->hints.items[i]);
        client_connection_take_answer(errand->owner);
        errand = next;
    }
}

static playlog_result open_wake_pipe(struct http_server *transport, playlog_error *error)
{
    int *ends = transport->wake_pipe;
    if (pipe(ends) != 0 || evutil_make_socket_nonblocking(ends[READ_END]) != 0 ||
        evutil_make_socket_nonblocking(ends[WRITE_END]) != 0)
        return fail_system(error, errno, "create", "a pipe");
    transport->wake =
        event_new(transport->loop, ends[READ_END], EV_READ | EV_PERSIST, take_errands, transport);
    if (!transport->wake || event_add(transport->wake, NULL) != 0) return fail_no_memory(error);
    return PLAYLOG_OK;
}

playlog_result http_server_open(struct http_server *transport,
                                const struct http_server_limits *limits, playlog_error *error)
{
    *transport = (struct http_server){
        .loop = event_base_new(),
        .limits = *limits,
        .tally.started_ns = clock_steady_ns(),
        .errands_end = &transport->errands,
        .wake_pipe = {-1, -1},
    };
    sources_init(&transport->sources);
    TAILQ_INIT(&transport->downloads.waiting);
    if (!transport->loop) return fail_system(error, errno, "create", "the event loop");
    return open_wake_pipe(transport, error);
}

void http_server_close(struct http_server *transport)
{
    listeners_close(transport);
    sources_free(&transport->sources);
    if (transport->wake) event_free(transport->wake);
    for (size_t i = 0; i < COUNT_OF(transport->wake_pipe); i++) {
        if (transport->wake_pipe[i] >= 0) close(transport->wake_pipe[i]);
    }
    if (transport->loop) event_base_free(transport->loop);
    SSL_CTX_free(transport->tls);
}

/* As one list, so that they share a commit. */
static void submit_errands(struct http_server *transport)
{
    if (!transport->errands) return;
    request_queue_submit(transport->queue, transport->errands);
    transport->errands = NULL;
    transport->errands_end = &transport->errands;
}

playlog_result http_server_run(struct http_server *transport, playlog_error *error)
{
    while (!transport->is_stopping || transport->client_connection_count > 0) {
        if (event_base_loop(transport->loop, EVLOOP_ONCE) < 0)
            return fail_system(error, errno, "run", "the event loop");
        submit_errands(transport);
        connections_free_closed(transport);
    }
    return PLAYLOG_OK;
}

void http_server_stop(struct http_server *transport)
{
    bool is_impatient = transport->is_stopping;
    transport->is_stopping = true;
    listeners_close(transport);

    struct client_connection *connection = LIST_FIRST(&transport->connections);
    while (connection) {
        struct client_connection *next = LIST_NEXT(connection, siblings);
        if (is_impatient)
            client_connection_close(connection);
        else
            client_connection_stop(connection);
        connection = next;
    }
}
