#include "service/links/link.h"

#include "io/system.h"

#include <event2/buffer.h>
#include <event2/bufferevent_ssl.h>
#include <event2/event.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <unistd.h>

enum {
    BACKLOG_MAX = LINK_MESSAGE_MAX + (64 << 20)
};

void link_close(struct node_link *link)
{
    if (link->socket) bufferevent_free(link->socket);
    link->socket = NULL;
    /* The diagnosis of the next failure on any connection depends on an empty queue. */
    ERR_clear_error();
}

void link_fail(struct node_link *link)
{
    if (!link->socket || link->has_failed) return;
    link->has_failed = true;
    bufferevent_trigger_event(link->socket, BEV_EVENT_ERROR, BEV_TRIG_DEFER_CALLBACKS);
}

/* Returns whether there was a whole message. */
static bool receive_one(struct node_link *link, struct evbuffer *input)
{
    uint8_t header[MESSAGE_SIZE_BYTES];
    if (evbuffer_copyout(input, header, sizeof header) != sizeof header) return false;
    size_t size = sizeof header + (size_t)load_fixed(header, sizeof header);
    bool is_valid = size > sizeof header && size <= LINK_MESSAGE_MAX;
    if (is_valid && evbuffer_get_length(input) < size) return false;

    char *bytes = is_valid ? (char *)evbuffer_pullup(input, (ev_ssize_t)size) : NULL;
    if (!bytes) {
        link_fail(link);
        return false;
    }
    enum message_type type = (uint8_t)bytes[sizeof header];
    struct reader fields = reader_of((struct span){bytes, size});
    get_bytes(&fields, sizeof header + 1);
    if (!link->receive(link->owner, type, &fields) || fields.failed) link_fail(link);
    memory_wipe(bytes, size); /* It may hold a password or a token. */
    evbuffer_drain(input, size);
    return true;
}

static void on_input(struct bufferevent *socket, void *context)
{
    struct node_link *link = context;
    link->heard_ns = clock_steady_ns();
    while (!link->has_failed && receive_one(link, bufferevent_get_input(socket)))
        continue;
}

static void send_without_delay(struct bufferevent *socket)
{
    const int on = 1;
    (void)setsockopt(bufferevent_getfd(socket), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

static void on_event(struct bufferevent *socket, short what, void *context)
{
    struct node_link *link = context;
    if (what == BEV_EVENT_CONNECTED) {
        send_without_delay(socket);
        return;
    }
    link_close(link);
    link->closed(link->owner);
}

static bool start(struct node_link *link, struct bufferevent *socket)
{
    link->socket = socket;
    link->heard_ns = clock_steady_ns();
    link->has_failed = false;
    if (!socket) return false;
    bufferevent_setcb(socket, on_input, NULL, on_event, link);
    if (bufferevent_enable(socket, EV_READ | EV_WRITE) != 0) link_fail(link);
    return true;
}

static struct bufferevent *secure(struct event_base *loop, int socket, SSL_CTX *tls,
                                  enum bufferevent_ssl_state state)
{
    SSL *session = SSL_new(tls);
    if (!session) return NULL;
    /* No authority is trusted, so this refuses a listener that has a certificate and no key. */
    if (state == BUFFEREVENT_SSL_CONNECTING) SSL_set_verify(session, SSL_VERIFY_PEER, NULL);
    return bufferevent_openssl_socket_new(loop, socket, session, state, BEV_OPT_CLOSE_ON_FREE);
}

bool link_accept(struct node_link *link, struct event_base *loop, int socket, SSL_CTX *tls)
{
    if (start(link, tls ? secure(loop, socket, tls, BUFFEREVENT_SSL_ACCEPTING)
                        : bufferevent_socket_new(loop, socket, BEV_OPT_CLOSE_ON_FREE)))
        return true;
    close(socket);
    return false;
}

bool link_dial(struct node_link *link, struct event_base *loop, const union socket_address *address,
               SSL_CTX *tls)
{
    int dialled = socket(address->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (dialled < 0) return false;
    /* If this fails, so does the handshake. */
    (void)connect(dialled, &address->any, address_size(address));
    if (start(link, secure(loop, dialled, tls, BUFFEREVENT_SSL_CONNECTING))) return true;
    close(dialled);
    return false;
}

size_t link_backlog(const struct node_link *link)
{
    return link->socket ? evbuffer_get_length(bufferevent_get_output(link->socket)) : 0;
}

void link_send(struct node_link *link, struct buffer *message)
{
    if (!link->socket || link->has_failed) return;
    message_end(message);
    if (message->failed || link_backlog(link) + message->size > BACKLOG_MAX ||
        bufferevent_write(link->socket, message->data, message->size) != 0)
        link_fail(link);
}
