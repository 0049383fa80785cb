/* Opens and closes the links, and looks after them on a timer. */
#include "io/system/posix/pipe.h"
#include "service/links/state.h"
#include "service/transport/text.h"
#include "service/wire/sealing.h"

#include <arpa/inet.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CHECK_MS = 200
};

/* By then a dead writer's lease has run out, so one that is still named is alive. */
#define UNREACHABLE_NS (10 * SECOND_NS)

bool node_address_parse(const char *text, union socket_address *address)
{
    if (address_parse(text, 0, address)) return true;
    const char *colon = strrchr(text, ':');
    uint32_t port = 0;
    if (!colon || !parse_digits(span_of(colon + 1), 10, UINT16_MAX, &port)) return false;
    struct span host = {text, (size_t)(colon - text)};
    if (host.size > 2 && text[0] == '[' && colon[-1] == ']')
        host = (struct span){text + 1, host.size - 2};
    char copy[INET6_ADDRSTRLEN];
    copy_if_it_fits(copy, sizeof copy, host);
    return address_parse(copy, (uint16_t)port, address);
}

static void format_address(const union socket_address *address, uint16_t port,
                           char text[NODE_ADDRESS_SIZE])
{
    char host[INET6_ADDRSTRLEN];
    if (address->any.sa_family == AF_INET6)
        (void)snprintf(text, NODE_ADDRESS_SIZE, "[%s]:%u",
                       inet_ntop(AF_INET6, &address->v6.sin6_addr, host, sizeof host), port);
    else
        (void)snprintf(text, NODE_ADDRESS_SIZE, "%s:%u",
                       inet_ntop(AF_INET, &address->v4.sin_addr, host, sizeof host), port);
}

static bool is_wildcard(const union socket_address *address)
{
    return address->any.sa_family == AF_INET6 ? IN6_IS_ADDR_UNSPECIFIED(&address->v6.sin6_addr)
                                              : address->v4.sin_addr.s_addr == INADDR_ANY;
}

static playlog_result read_addresses(const struct links_options *options,
                                     union socket_address *announced, union socket_address *bound,
                                     playlog_error *error)
{
    if (!node_address_parse(options->address, announced) || is_wildcard(announced))
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "--node-address takes the numeric address at which other nodes reach this one, "
                    "as in 10.0.0.5 or 10.0.0.5:47834");
    *bound = *announced;
    if (options->listen && !node_address_parse(options->listen, bound))
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "--node-listen takes a numeric address, as in 0.0.0.0 or 0.0.0.0:47834");
    if (address_port(bound) == 0) address_set_port(bound, address_port(announced));
    return PLAYLOG_OK;
}

playlog_result links_open(struct http_server *server, const struct links_options *options,
                          playlog_error *error)
{
    union socket_address announced;
    union socket_address bound;
    TRY(read_addresses(options, &announced, &bound, error));
    struct node_links *links = malloc(sizeof *links);
    if (!links) return fail_no_memory(error);
    *links = (struct node_links){.server = server, .reporter = options->reporter};
    server->links = links;

    int socket = -1;
    TRY(listening_socket_open(&bound, &socket, error));
    uint16_t port = address_port(address_port(&announced) != 0 ? &announced : &bound);
    format_address(&announced, port, links->address);
    return listener_add(server, socket, guests_accept_node, links, error);
}

const char *links_address(const struct node_links *links)
{
    return links->address;
}

/* Whoever may write to the store may use the socket, and nobody else. */
static playlog_result listen_for_tools(struct node_links *links, const char *store,
                                       playlog_error *error)
{
    const char *path = links->socket_path.text;
    TRY(path_format(&links->socket_path, error, "%s/" NODE_SOCKET, store));
    (void)unlink(path);
    int socket = -1;
    int failure = socket_open_local(path, bind, &socket);
    if (failure) return fail_system(error, failure, "listen on", path);
    if (chmod(path, S_IRUSR | S_IWUSR) == 0 && listen(socket, SOMAXCONN) == 0 &&
        evutil_make_socket_nonblocking(socket) == 0)
        return listener_add(links->server, socket, guests_accept_tool, links, error);
    failure = errno;
    close(socket);
    return fail_system(error, failure, "listen on", path);
}

static bool is_writer_unreachable(const struct node_links *links, const struct node_status *status)
{
    return status->has_database && status->writer[0] &&
           strcmp(status->writer, links->address) != 0 && !peers_can_reach(links, status->writer);
}

static void report_unreachable_writer(struct node_links *links, const struct node_status *status)
{
    struct unreachable_writer *it = &links->unreachable;
    if (!is_writer_unreachable(links, status) || it->epoch != status->epoch)
        *it = (struct unreachable_writer){status->epoch, .since_ns = clock_steady_ns()};
    if (it->is_reported || clock_steady_ns() - it->since_ns < UNREACHABLE_NS) return;
    it->is_reported = true;
    playlog_error problem;
    error_format(&problem, PLAYLOG_NOT_AVAILABLE,
                 "the writer does not answer at %s; start each node with a --node-address at which "
                 "the others can reach it",
                 status->writer);
    links->reporter.report(links->reporter.context, &problem);
}

static void check(evutil_socket_t none, short what, void *context)
{
    (void)none;
    (void)what;
    struct node_links *links = context;
    struct node_status status = router_find_writer(links);
    bool pings = clock_steady_ns() - links->pinged_ns >= PING_NS;
    if (pings) {
        links->pinged_ns = clock_steady_ns();
        guests_send_status(links);
    }
    peers_check(links, pings);
    guests_check(links);
    router_check(links);
    report_unreachable_writer(links, &status);
}

playlog_result links_start(struct node_links *links, struct node *node, const char *store,
                           playlog_error *error)
{
    links->credentials.name = links->address;
    key_derive(node->secret, "nodelink", links->credentials.key);
    links->tls = link_tls_create(&links->credentials);
    links->timer = event_new(links->server->loop, -1, EV_PERSIST, check, links);
    struct timeval period = timeval_of_ms(CHECK_MS);
    if (!links->tls || !links->timer || event_add(links->timer, &period) != 0)
        return fail_no_memory(error);
    links->node = node;
    links->router.lost_ns = links->unreachable.since_ns = clock_steady_ns();
    node_watch(node, (struct node_watcher){http_server_wake, links->server});
    router_find_writer(links);
    return listen_for_tools(links, store, error);
}

void links_stop(struct node_links *links)
{
    if (links->timer) event_del(links->timer);
    peers_free(links);
    guests_free(links);
    /* libevent frees a closed link in its loop, which must do nothing else now. */
    listeners_close(links->server);
    event_del(links->server->wake);
    event_base_loop(links->server->loop, EVLOOP_NONBLOCK);
}

void links_close(struct node_links *links)
{
    if (!links) return;
    links_stop(links);
    if (links->node) node_unwatch(links->node, links->server);
    if (links->socket_path.text[0]) (void)unlink(links->socket_path.text);
    if (links->timer) event_free(links->timer);
    guest_requests_free(links);
    SSL_CTX_free(links->tls);
    buffer_free(&links->router.heartbeats);
    secret_buffer_free(&links->message);
    links->server->links = NULL;
    sodium_memzero(links, sizeof *links);
    free(links);
}
