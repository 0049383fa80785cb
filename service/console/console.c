/* The console's port and thread. */
#include "io/system.h"
#include "service/console/http/routes.h"
#include "service/console/state.h"

#include <errno.h>
#include <event2/bufferevent_ssl.h>
#include <event2/http.h>
#include <netinet/tcp.h>
#include <stdlib.h>

enum {
    TICK_MICROSECONDS = 100000,
    TIMEOUT_SECONDS = 30,
    HEADERS_SIZE_MAX = 32 << 10,
    BODY_SIZE_MAX = 16 << 10,
    /* libevent's server has no limit on connections, but each has at least one event. */
    EVENTS_MAX = 512,
};

void console_set_tls(struct console *console, SSL_CTX *tls)
{
    if (!console->options.tls || !SSL_CTX_up_ref(tls)) return;
    mutex_lock(&console->lock);
    SSL_CTX_free(console->tls);
    console->tls = tls;
    mutex_unlock(&console->lock);
}

static bool is_crowded(const struct console *console)
{
    return event_base_get_num_events(console->loop, EVENT_BASE_COUNT_ADDED) >= EVENTS_MAX;
}

/* A crowd here must not take the descriptors that games need, so the next tick lets more in. */
static struct bufferevent *accept_connection(struct event_base *loop, void *context)
{
    struct console *console = context;
    if (is_crowded(console)) evconnlistener_disable(console->listener);
    if (!console->options.tls) return NULL;
    mutex_lock(&console->lock);
    SSL *tls = SSL_new(console->tls);
    mutex_unlock(&console->lock);
    if (!tls) return NULL;
    SSL_set_read_ahead(tls, 0); /* libevent would not see what OpenSSL has read ahead. */
    return bufferevent_openssl_socket_new(loop, -1, tls, BUFFEREVENT_SSL_ACCEPTING,
                                          BEV_OPT_CLOSE_ON_FREE);
}

static void pause_accepting(struct evconnlistener *listener, void *context)
{
    (void)context;
    evconnlistener_disable(listener);
}

static void tick(evutil_socket_t none, short what, void *context)
{
    (void)none;
    (void)what;
    struct console *console = context;
    if (atomic_load(&console->is_stopping)) {
        event_base_loopbreak(console->loop);
        return;
    }
    if (!is_crowded(console)) evconnlistener_enable(console->listener);
    follower_catch_up(&console->follower);
}

static void *run(void *argument)
{
    struct console *console = argument;
    follower_catch_up(&console->follower);
    event_base_dispatch(console->loop);
    return NULL;
}

static playlog_result listen_on(struct console *console, union socket_address *address,
                                playlog_error *error)
{
    unsigned flags = LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE;
    socklen_t size = address_size(address);
    console->listener =
        evconnlistener_new_bind(console->loop, NULL, NULL, flags, -1, &address->any, (int)size);
    if (!console->listener) return fail_system(error, errno, "listen on", "the console's port");
    if (!evhttp_bind_listener(console->http, console->listener)) {
        evconnlistener_free(console->listener);
        return fail_no_memory(error);
    }
    evconnlistener_set_error_cb(console->listener, pause_accepting);
    evutil_socket_t socket = evconnlistener_get_fd(console->listener);
    (void)setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (getsockname(socket, &address->any, &size) == 0) return PLAYLOG_OK;
    return fail_system(error, errno, "read", "the console's port");
}

static playlog_result start(struct console *console, playlog_error *error)
{
    const struct console_options *options = &console->options;
    console_set_tls(console, options->tls);
    console->loop = event_base_new();
    if (!console->loop) return fail_no_memory(error);
    console->http = evhttp_new(console->loop);
    console->ticker = event_new(console->loop, -1, EV_PERSIST, tick, console);
    if (!console->http || !console->ticker ||
        event_add(console->ticker, &(struct timeval){0, TICK_MICROSECONDS}) != 0)
        return fail_no_memory(error);
    evhttp_set_allowed_methods(console->http, EVHTTP_REQ_GET | EVHTTP_REQ_POST);
    evhttp_set_max_headers_size(console->http, HEADERS_SIZE_MAX);
    evhttp_set_max_body_size(console->http, BODY_SIZE_MAX);
    evhttp_set_timeout(console->http, TIMEOUT_SECONDS);
    evhttp_set_bevcb(console->http, accept_connection, console);
    evhttp_set_gencb(console->http, route_request, console);
    TRY(listen_on(console, options->address, error));

    console->follower.loop = console->loop;
    console->follower.reporter = options->reporter;
    TRY(log_open(options->store, LOG_EXISTING, &console->follower.log, error));
    TRY(thread_start(&console->thread, run, console, error));
    console->has_thread = true;
    return PLAYLOG_OK;
}

playlog_result console_open(const struct console_options *options, struct console **opened,
                            playlog_error *error)
{
    struct console *console = calloc(1, sizeof *console);
    if (!console) return fail_no_memory(error);
    console->options = *options;
    mutex_init(&console->lock);
    playlog_result result = start(console, error);
    if (result == PLAYLOG_OK)
        *opened = console;
    else
        console_close(console);
    return result;
}

void console_close(struct console *console)
{
    if (!console) return;
    atomic_store(&console->is_stopping, true);
    if (console->has_thread) thread_join(&console->thread);
    job_finish(&console->erasure.job);
    sessions_close(&console->sessions);
    follower_close(&console->follower);
    log_close(console->follower.log);
    if (console->ticker) event_free(console->ticker);
    if (console->http) evhttp_free(console->http);
    if (console->loop) event_base_free(console->loop);
    SSL_CTX_free(console->tls);
    mutex_destroy(&console->lock);
    free(console);
}
