#include "service/transport/server.h"

#include "io/system.h"
#include "service/links/links.h"
#include "service/transport/connection.h"
#include "service/transport/realtime/websocket.h"

#include <errno.h>
#include <unistd.h>

enum {
    READ_END,
    WRITE_END,
};

void http_server_wake(void *context)
{
    const struct http_server *server = context;
    /* The write fails only if the pipe is full, and then the loop wakes anyway. */
    ssize_t written = write(server->wake_pipe[WRITE_END], "", 1);
    (void)written;
}

static void take_finished_requests(evutil_socket_t pipe_end, short what, void *context)
{
    (void)what;
    struct http_server *server = context;
    char wakes[64];
    if (read(pipe_end, wakes, sizeof wakes) <= 0) return;

    struct server_request_list finished = request_queue_take(server->queue);
    for (const struct server_request *request = finished.first; request; request = request->next) {
        for (uint32_t i = 0; i < request->hints.count; i++)
            event_channels_hint(server, request->hints.items[i]);
    }
    if (server->links) {
        links_finish(server->links, finished);
        return;
    }
    for (struct server_request *request; (request = requests_take(&finished));)
        client_connection_complete(request->owner);
}

static playlog_result open_wake_pipe(struct http_server *server, playlog_error *error)
{
    int *ends = server->wake_pipe;
    if (pipe(ends) != 0 || evutil_make_socket_nonblocking(ends[READ_END]) != 0 ||
        evutil_make_socket_nonblocking(ends[WRITE_END]) != 0)
        return fail_system(error, errno, "create", "a pipe");
    server->wake = event_new(server->loop, ends[READ_END], EV_READ | EV_PERSIST,
                             take_finished_requests, server);
    if (!server->wake || event_add(server->wake, NULL) != 0) return fail_no_memory(error);
    return PLAYLOG_OK;
}

playlog_result http_server_open(struct http_server *server, const struct http_server_limits *limits,
                                playlog_error *error)
{
    *server = (struct http_server){
        .loop = event_base_new(),
        .limits = *limits,
        .metrics.started_ns = clock_steady_ns(),

        .wake_pipe = {-1, -1},
    };
    sources_init(&server->sources);
    TAILQ_INIT(&server->downloads.waiting);
    TAILQ_INIT(&server->downloads.sending);
    if (!server->loop) return fail_system(error, errno, "create", "the event loop");
    return open_wake_pipe(server, error);
}

void http_server_close(struct http_server *server)
{
    listeners_close(server);
    sources_free(&server->sources);
    if (server->wake) event_free(server->wake);
    for (size_t i = 0; i < COUNT_OF(server->wake_pipe); i++) {
        if (server->wake_pipe[i] >= 0) close(server->wake_pipe[i]);
    }
    if (server->loop) event_base_free(server->loop);
    SSL_CTX_free(server->tls);
}

playlog_result http_server_run(struct http_server *server, playlog_error *error)
{
    while (!server->is_stopping || server->connection_count > 0) {
        if (event_base_loop(server->loop, EVLOOP_ONCE) < 0)
            return fail_system(error, errno, "run", "the event loop");
        /* The requests go as one list, so that they share a commit. */
        if (server->links)
            links_submit(server->links, server->requests);
        else if (server->requests.first)
            request_queue_submit(server->queue, server->requests);
        server->requests = (struct server_request_list){0};
        connections_free_closed(server);
    }
    return PLAYLOG_OK;
}

void http_server_stop(struct http_server *server)
{
    bool is_second_signal = server->is_stopping;
    server->is_stopping = true;
    listeners_close(server);

    struct client_connection *connection = LIST_FIRST(&server->connections);
    while (connection) {
        struct client_connection *next = LIST_NEXT(connection, siblings);
        if (is_second_signal)
            client_connection_close(connection);
        else
            client_connection_stop(connection);
        connection = next;
    }
}
