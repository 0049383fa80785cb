/* Listening sockets, and the caps that decide at once whether a connection may stay. */
#include "service/transport/http/http.h"

#include <errno.h>
#include <event2/listener.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    DIAGNOSTICS_CONNECTIONS_MAX = 16,
    /*
     * These are left for the store, a new certificate and diagnostics, however many clients come.
     */
    SPARE_DESCRIPTORS = 32,
    PAUSE_MS = 50,
};

struct listener {
    struct listener *next;
    struct http_server *server;
    enum surface surface;
    socket_taker *take; /* If it is set, it gets each socket, and there is no surface. */
    void *context;
    struct evconnlistener *socket;
    struct event *pause_timer;
};

/* A new descriptor is the lowest free one, so its number tells how few are left. */
static bool is_spare_descriptor(int descriptor)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_NOFILE, &limit) == 0 &&
           (rlim_t)descriptor + SPARE_DESCRIPTORS >= limit.rlim_cur;
}

static bool admit(struct http_server *server, struct accepted_socket *arrival)
{
    uint32_t open = server->metrics.open[arrival->surface];
    if (arrival->surface == SURFACE_DIAGNOSTICS) return open < DIAGNOSTICS_CONNECTIONS_MAX;
    if (open >= server->limits.connections || is_spare_descriptor(arrival->socket)) return false;
    /* A proxy's connections are those of all its clients, which only it can tell apart in time. */
    if (proxies_include(&server->proxies, arrival->host)) return true;
    arrival->source = sources_admit(&server->sources, arrival->host, &server->limits);
    return arrival->source != NULL;
}

static void on_accept(struct evconnlistener *socket, evutil_socket_t accepted,
                      struct sockaddr *peer, int peer_size, void *context)
{
    (void)socket;
    const struct listener *listener = context;
    if (listener->take) {
        listener->take(listener->context, accepted);
        return;
    }
    struct http_server *server = listener->server;
    union socket_address address = {0};
    if ((size_t)peer_size <= sizeof address) memcpy(&address, peer, (size_t)peer_size);

    struct accepted_socket arrival = {
        .socket = accepted, .surface = listener->surface, .host = address_host(&address)};
    if (!admit(server, &arrival)) {
        server->metrics.refused[arrival.surface]++;
        close(accepted);
        return;
    }
    struct client_connection *connection = client_connection_open(server, &arrival);
    if (connection)
        http_start(connection,
                   arrival.surface == SURFACE_CONTROL ? &control_routes : &diagnostics_routes);
}

/* If accepting fails for want of descriptors or memory, the client would wake the loop forever. */
static void pause_accepting(struct evconnlistener *socket, void *context)
{
    const struct listener *listener = context;
    struct timeval pause = timeval_of_ms(PAUSE_MS);
    if (evtimer_add(listener->pause_timer, &pause) == 0) evconnlistener_disable(socket);
}

static void resume_accepting(evutil_socket_t none, short what, void *context)
{
    (void)none;
    (void)what;
    const struct listener *listener = context;
    evconnlistener_enable(listener->socket);
}

/* Returns a bound socket, or -1 with errno set. `address` gets the port that was bound. */
static int bind_socket(union socket_address *address)
{
    int family = address->any.sa_family;
    int bound = socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (bound < 0) return -1;
    const int on = 1;
    const int off = 0;
    /* Otherwise the system's setting bindv6only would decide whether `::` takes IPv4. */
    if (family == AF_INET6) (void)setsockopt(bound, IPPROTO_IPV6, IPV6_V6ONLY, &off, sizeof off);
    socklen_t size = address_size(address);
    if (setsockopt(bound, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        bind(bound, &address->any, size) == 0 && listen(bound, SOMAXCONN) == 0 &&
        getsockname(bound, &address->any, &size) == 0)
        return bound;
    int failure = errno;
    close(bound);
    errno = failure;
    return -1;
}

playlog_result listening_socket_open(union socket_address *address, int *opened,
                                     playlog_error *error)
{
    *opened = bind_socket(address);
    if (*opened >= 0) return PLAYLOG_OK;
    return fail(error, PLAYLOG_STORAGE, "cannot listen on port %u: %s", address_port(address),
                strerror(errno));
}

playlog_result listener_add(struct http_server *server, int socket, socket_taker *take,
                            void *context, playlog_error *error)
{
    struct listener *listener = malloc(sizeof *listener);
    if (listener) {
        *listener = (struct listener){server->listeners, server, .take = take, .context = context};
        server->listeners = listener;
        listener->pause_timer = evtimer_new(server->loop, resume_accepting, listener);
    }
    unsigned options = LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC;
    if (listener && listener->pause_timer)
        listener->socket =
            evconnlistener_new(server->loop, on_accept, listener, options, 0, socket);
    if (!listener || !listener->socket) {
        close(socket);
        return fail_no_memory(error);
    }
    evconnlistener_set_error_cb(listener->socket, pause_accepting);
    return PLAYLOG_OK;
}

playlog_result listener_open(struct http_server *server, enum surface surface,
                             union socket_address *address, playlog_error *error)
{
    int socket = -1;
    TRY(listening_socket_open(address, &socket, error));
    TRY(listener_add(server, socket, NULL, NULL, error));
    server->listeners->surface = surface;
    return PLAYLOG_OK;
}

void listeners_close(struct http_server *server)
{
    while (server->listeners) {
        struct listener *listener = server->listeners;
        server->listeners = listener->next;
        if (listener->socket) evconnlistener_free(listener->socket);
        if (listener->pause_timer) event_free(listener->pause_timer);
        free(listener);
    }
}
