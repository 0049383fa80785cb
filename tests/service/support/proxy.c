#include "tests/service/support/proxy.h"

#include "io/thread.h"
#include "tests/service/support/sockets.h"
#include "tests/service/support/tls.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PIECE_SIZE = 16384,
    OVERSIZE = 65537,
};

struct passage {
    struct proxy *proxy;
    struct thread thread;
    struct raw_connection game;
    struct raw_connection upstream;
    bool is_over; /* The mutex guards it. */
};

struct proxy {
    socket_handle listener;
    uint16_t port;
    tls_trust *trust;
    struct thread thread;

    struct mutex mutex;
    bool is_stopping;
    bool withholds_capabilities;
    uint16_t server_port;
    ARRAY(struct passage *) passages;
    ARRAY(struct proxy_fault) faults;
    ARRAY(char *) requests;
};

static void require(bool condition)
{
    if (!condition) abort();
}

/* Reads a request, and puts a NUL after it that is not counted. */
static bool read_request(struct raw_connection *game, struct buffer *request)
{
    struct span bytes;
    while (request->size < 4 || memcmp(request->data + request->size - 4, "\r\n\r\n", 4) != 0) {
        if (!raw_read(game, 1, &bytes)) return false;
        put_bytes(request, bytes.data, 1);
    }
    const char *header = "Content-Length:";
    size_t at = span_find(buffer_span(request), span_of(header));
    size_t size = at == SIZE_MAX ? 0 : strtoul(request->data + at + strlen(header), NULL, 10);
    if (size > 0 && !raw_read(game, size, &bytes)) return false;
    put_bytes(request, bytes.data, size);
    put_byte(request, 0);
    require(!request->failed);
    request->size--;
    return true;
}

static struct proxy_fault note_request(struct proxy *proxy, const char *request)
{
    struct proxy_fault chosen = {0};
    mutex_lock(&proxy->mutex);
    require(array_reserve(&proxy->requests, 1));
    array_push(&proxy->requests, strdup(request));
    for (uint32_t i = 0; i < proxy->faults.count && chosen.kind == PROXY_PASS; i++) {
        struct proxy_fault *fault = &proxy->faults.items[i];
        if (fault->times == 0 || (fault->matching && !strstr(request, fault->matching))) continue;
        fault->times--;
        chosen = *fault;
    }
    mutex_unlock(&proxy->mutex);
    return chosen;
}

static bool forward(struct passage *passage, struct span request)
{
    struct proxy *proxy = passage->proxy;
    mutex_lock(&proxy->mutex);
    struct raw_options options = {.port = proxy->server_port, .trust = proxy->trust};
    mutex_unlock(&proxy->mutex);
    if (!passage->upstream.is_open && !raw_open(&passage->upstream, options)) return false;
    return raw_send(&passage->upstream, request);
}

static void tunnel(struct passage *passage)
{
    struct raw_connection *upstream = &passage->upstream;
    struct pollfd ends[] = {{.fd = passage->game.socket, .events = POLLIN},
                            {.fd = upstream->socket, .events = POLLIN}};
    char piece[PIECE_SIZE];
    for (;;) {
        while (!raw_is_quiet(upstream, 0)) {
            ssize_t size = tls_receive(upstream->tls, piece, sizeof piece);
            if (size <= 0 || !raw_send(&passage->game, (struct span){piece, (size_t)size})) return;
        }
        if (poll(ends, COUNT_OF(ends), -1) <= 0 || !ends[0].revents) continue;
        ssize_t size = socket_receive(passage->game.socket, piece, sizeof piece);
        if (size <= 0 || !raw_send(upstream, (struct span){piece, (size_t)size})) return;
    }
}

static void invent_body(const char *request, struct proxy_fault fault, struct buffer *body)
{
    const char *key = "\"id\":\"";
    const char *id = strstr(request, key);
    id = id ? id + strlen(key) : "";
    put_text(body, "{\"v\":1,\"id\":\"");
    put_bytes(body, id, strcspn(id, "\""));
    put_text(body, "\",\"error\":\"");
    put_text(body, fault.kind == PROXY_REFUSE ? fault.text : "OK");
    put_text(body, "\",\"result\":");
    put_text(body, fault.kind == PROXY_ANSWER ? fault.text : "{}");
    put_text(body, "}");
}

static void spoil_body(struct span sound, struct proxy_fault fault, struct buffer *body)
{
    size_t at = fault.kind == PROXY_REPLACE ? span_find(sound, span_of(fault.old_text)) : SIZE_MAX;
    if (at != SIZE_MAX) {
        put_bytes(body, sound.data, at);
        put_text(body, fault.text);
        size_t skipped = at + strlen(fault.old_text);
        sound = (struct span){sound.data + skipped, sound.size - skipped};
    }
    put_bytes(body, sound.data, sound.size);
    while (fault.kind == PROXY_OVERSIZE && body->size < OVERSIZE)
        put_byte(body, ' ');
    if (fault.kind == PROXY_GARBLE && body->size > 0) body->data[body->size / 2] ^= (char)0x80;
}

static void withhold_capabilities(struct proxy *proxy, const char *request, struct buffer *body)
{
    mutex_lock(&proxy->mutex);
    bool withholds = proxy->withholds_capabilities;
    mutex_unlock(&proxy->mutex);
    if (!withholds || !strstr(request, "\"hello\"")) return;
    struct span start = span_of(",\"playlog-");
    for (size_t at; (at = span_find(buffer_span(body), start)) != SIZE_MAX;) {
        size_t end = at + start.size;
        while (end < body->size && body->data[end++] != '"')
            continue;
        memmove(body->data + at, body->data + end, body->size - end);
        body->size -= end - at;
    }
}

/* Sends a response. Returns false if the connection is to end. */
static bool reply(struct raw_connection *game, int status, struct span body,
                  struct proxy_fault fault)
{
    char head[512];
    bool redirects = fault.kind == PROXY_REDIRECT;
    (void)snprintf(head, sizeof head, "HTTP/1.1 %d Proxied\r\n%s%s%sContent-Length: %zu\r\n\r\n",
                   redirects ? 307 : status, redirects ? "Location: " : "",
                   redirects ? fault.text : "", redirects ? "\r\n" : "", body.size);
    if (fault.kind == PROXY_DROP_REPLY) return false;
    if (fault.kind == PROXY_CUT_SHORT) body.size /= 2;
    /* A game that hangs up ends the delay. */
    if (fault.kind == PROXY_DELAY && !raw_is_quiet(game, fault.delay_ms)) return false;

    struct buffer whole = {0};
    put_text(&whole, head);
    put_bytes(&whole, body.data, body.size);
    bool is_sent = raw_send(game, buffer_span(&whole));
    if (is_sent && fault.kind == PROXY_DOUBLE) {
        /* The copy comes when it can be taken for the answer to the next request. */
        raw_is_quiet(game, 1000);
        is_sent = raw_send(game, buffer_span(&whole));
    }
    buffer_free(&whole);
    return is_sent && fault.kind != PROXY_CUT_SHORT;
}

static bool pass_request(struct passage *passage, const struct buffer *request)
{
    struct proxy_fault fault = note_request(passage->proxy, request->data);
    if (fault.kind == PROXY_DROP_REQUEST) return false;
    struct raw_response response = {.status = 200};
    struct buffer body = {0};
    if (fault.kind == PROXY_REFUSE || fault.kind == PROXY_ANSWER || fault.kind == PROXY_REDIRECT) {
        invent_body(request->data, fault, &body);
    } else {
        if (!forward(passage, buffer_span(request))) return false;
        if (strstr(request->data, "\r\nUpgrade: websocket")) {
            tunnel(passage);
            return false;
        }
        if (!raw_read_response(&passage->upstream, &response)) return false;
        spoil_body(response.body, fault, &body);
        withhold_capabilities(passage->proxy, request->data, &body);
    }
    bool goes_on = reply(&passage->game, response.status, buffer_span(&body), fault);
    buffer_free(&body);
    return goes_on;
}

static void *serve_passage(void *argument)
{
    struct passage *passage = argument;
    struct buffer request = {0};
    while (read_request(&passage->game, &request) && pass_request(passage, &request))
        request.size = 0;
    buffer_free(&request);
    raw_close(&passage->upstream);
    mutex_lock(&passage->proxy->mutex);
    passage->is_over = true;
    raw_close(&passage->game);
    mutex_unlock(&passage->proxy->mutex);
    return NULL;
}

static bool is_stopping(struct proxy *proxy)
{
    mutex_lock(&proxy->mutex);
    bool is_so = proxy->is_stopping;
    mutex_unlock(&proxy->mutex);
    return is_so;
}

static void *accept_all(void *argument)
{
    struct proxy *proxy = argument;
    playlog_error ignored;
    for (socket_handle game; (game = socket_accept(proxy->listener)) != NO_SOCKET;) {
        if (is_stopping(proxy)) {
            socket_close(game);
            break;
        }
        struct passage *passage = calloc(1, sizeof *passage);
        require(passage);
        socket_set(game, IPPROTO_TCP, TCP_NODELAY, 1);
        *passage = (struct passage){.proxy = proxy, .game = {.is_open = true, .socket = game}};
        mutex_lock(&proxy->mutex);
        require(array_reserve(&proxy->passages, 1));
        array_push(&proxy->passages, passage);
        mutex_unlock(&proxy->mutex);
        require(thread_start(&passage->thread, serve_passage, passage, &ignored) == PLAYLOG_OK);
    }
    return NULL;
}

struct proxy *proxy_start(uint16_t server_port, tls_trust *trust)
{
    struct proxy *proxy = calloc(1, sizeof *proxy);
    require(proxy);
    proxy->listener = socket_listen(&proxy->port);
    require(proxy->listener != NO_SOCKET);
    proxy->server_port = server_port;
    proxy->trust = trust;
    mutex_init(&proxy->mutex);
    playlog_error ignored;
    require(thread_start(&proxy->thread, accept_all, proxy, &ignored) == PLAYLOG_OK);
    return proxy;
}

void proxy_cut_all(struct proxy *proxy)
{
    mutex_lock(&proxy->mutex);
    for (uint32_t i = 0; i < proxy->passages.count; i++) {
        const struct passage *passage = proxy->passages.items[i];
        if (!passage->is_over) shutdown(passage->game.socket, SHUT_RDWR);
    }
    mutex_unlock(&proxy->mutex);
}

void proxy_stop(struct proxy *proxy)
{
    if (!proxy) return;
    mutex_lock(&proxy->mutex);
    proxy->is_stopping = true;
    mutex_unlock(&proxy->mutex);
    /* One more connection ends the wait for it. */
    struct raw_connection last;
    require(raw_open(&last, (struct raw_options){.port = proxy->port}));
    thread_join(&proxy->thread);
    raw_close(&last);
    socket_close(proxy->listener);
    proxy_cut_all(proxy);
    for (uint32_t i = 0; i < proxy->passages.count; i++) {
        thread_join(&proxy->passages.items[i]->thread);
        free(proxy->passages.items[i]);
    }
    for (uint32_t i = 0; i < proxy->requests.count; i++)
        free(proxy->requests.items[i]);
    free(proxy->passages.items);
    free(proxy->requests.items);
    free(proxy->faults.items);
    mutex_destroy(&proxy->mutex);
    free(proxy);
}

uint16_t proxy_port(const struct proxy *proxy)
{
    return proxy->port;
}

void proxy_inject(struct proxy *proxy, struct proxy_fault fault)
{
    if (fault.times == 0) fault.times = 1;
    mutex_lock(&proxy->mutex);
    require(array_reserve(&proxy->faults, 1));
    array_push(&proxy->faults, fault);
    mutex_unlock(&proxy->mutex);
}

void proxy_withhold_capabilities(struct proxy *proxy, bool withholds)
{
    mutex_lock(&proxy->mutex);
    proxy->withholds_capabilities = withholds;
    mutex_unlock(&proxy->mutex);
}

void proxy_heal(struct proxy *proxy)
{
    mutex_lock(&proxy->mutex);
    proxy->faults.count = 0;
    mutex_unlock(&proxy->mutex);
}

uint32_t proxy_count(struct proxy *proxy, const char *part)
{
    uint32_t count = 0;
    mutex_lock(&proxy->mutex);
    for (uint32_t i = 0; i < proxy->requests.count; i++)
        count += strstr(proxy->requests.items[i], part) != NULL;
    mutex_unlock(&proxy->mutex);
    return count;
}

const char *proxy_request(struct proxy *proxy, const char *part, uint32_t index)
{
    const char *found = NULL;
    mutex_lock(&proxy->mutex);
    for (uint32_t i = 0; i < proxy->requests.count && !found; i++) {
        const char *request = proxy->requests.items[i];
        if (strstr(request, part) && index-- == 0) found = strstr(request, "\r\n\r\n") + 4;
    }
    mutex_unlock(&proxy->mutex);
    return found;
}

uint32_t proxy_connections(struct proxy *proxy)
{
    mutex_lock(&proxy->mutex);
    uint32_t count = proxy->passages.count;
    mutex_unlock(&proxy->mutex);
    return count;
}
