#include "service/transport/net/listener.h"

#include "service/transport/http/control.h"
#include "service/transport/http/diagnostics.h"

#include <errno.h>
#include <event2/listener.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    DIAGNOSTICS_CONNECTIONS_MAX = 16,
    /* Left for the store, a new certificate and diagnostics, however many clients come. */
    SPARE_DESCRIPTORS = 32,
    REST_MS = 50,
};

struct listener {
    struct listener *next;
    struct http_server *transport;
    enum surface surface;
    struct evconnlistener *socket;
    struct event *rest;
};

/* A new descriptor is the lowest free one, so its number tells how few are left. */
static bool is_spare_descriptor(int descriptor)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_NOFILE, &limit) == 0 &&
           (rlim_t)descriptor + SPARE_DESCRIPTORS >= limit.rlim_cur;
}

static bool admit(struct http_server *transport, struct arrival *arrival)
{
    uint32_t open = transport->tally.open[arrival->surface];
    if (arrival->surface == SURFACE_DIAGNOSTICS) return open < DIAGNOSTICS_CONNECTIONS_MAX;
    if (open >= transport->limits.connections || is_spare_descriptor(arrival->socket)) return false;
    arrival->source = sources_admit(&transport->sources, arrival->host, &transport->limits);
    return arrival->source != NULL;
}

static void take_arrival(struct evconnlistener *socket, evutil_socket_t accepted,
                         struct sockaddr *peer, int peer_size, void *context)
{
    (void)socket;
    const struct listener *listener = context;
    struct http_server *transport = listener->transport;
    union socket_address address = {0};
    if ((size_t)peer_size <= sizeof address) memcpy(&address, peer, (size_t)peer_size);

    struct arrival arrival = {
        .socket = accepted, .surface = listener->surface, .host = address_host(&address)};
    if (!admit(transport, &arrival)) {
        transport->tally.refused[arrival.surface]++;
        close(accepted);
        return;
    }
    struct client_connection *connection = client_connection_open(transport, &arrival);
    if (connection)
        exchange_start(connection,
                       arrival.surface == SURFACE_CONTROL ? &control_site : &diagnostics_site);
}

/* With no descriptor or memory for it, the waiting client would wake the loop without end. */
static void start_rest(struct evconnlistener *socket, void *context)
{
    const struct listener *listener = context;
    struct timeval rest = timeval_of_ms(REST_MS);
    if (evtimer_add(listener->rest, &rest) == 0) evconnlistener_disable(socket);
}

static void end_rest(evutil_socket_t none, short what, void *context)
{
    (void)none;
    (void)what;
    const struct listener *listener = context;
    evconnlistener_enable(listener->socket);
}

playlog_result listener_open(struct http_server *transport, enum surface surface,
                             union socket_address *address, playlog_error *error)
{
    struct listener *listener = malloc(sizeof *listener);
    if (!listener) return fail_no_memory(error);
    *listener = (struct listener){.next = transport->listeners,
                                  .transport = transport,
                                  .surface = surface,
                                  .rest = evtimer_new(transport->loop, end_rest, listener)};
    transport->listeners = listener;
    if (!listener->rest) return fail_no_memory(error);

    socklen_t size = address_size(address);
    unsigned options = LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE;
    listener->socket = evconnlistener_new_bind(transport->loop, take_arrival, listener, options,
                                               SOMAXCONN, &address->any, (int)size);
    if (!listener->socket ||
        getsockname(evconnlistener_get_fd(listener->socket), &address->any, &size) != 0)
        return fail(error, PLAYLOG_STORAGE, "cannot listen on port %u: %s", address_port(address),
                    strerror(errno));
    evconnlistener_set_error_cb(listener->socket, start_rest);
    return PLAYLOG_OK;
}

void listeners_close(struct http_server *transport)
{
    while (transport->listeners) {
        struct listener *listener = transport->listeners;
        transport->listeners = listener->next;
        if (listener->socket) evconnlistener_free(listener->socket);
        if (listener->rest) event_free(listener->rest);
        free(listener);
    }
}
