/* The default transport, which is HTTP/1.1 over TLS through libcurl's multi interface. */
#include "events/protocol.h"
#include "io/net/http/trust.h"
#include "io/net/realtime/websocket.h"
#include "io/system.h"
#include "io/thread.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    CONNECT_TIMEOUT_MS = 3000,
    FILE_TIMEOUT_MS = 60000,
    /* The server closes a socket after five idle seconds, and a request must not race with that. */
    IDLE_SECONDS_MAX = 3,
    SPARE_HANDLES_MAX = TRANSPORT_SOCKETS_MAX,
    /* A resolver waits five seconds for each name server that is dead. This allows for two. */
    SLOW_LOOKUP_MS = 1000,
    LOOKUP_MS_MAX = 12000,
    /* A response with credentials fits in this, so a growing buffer leaves no copy of them. */
    FIRST_BODY_SIZE = 4096,
};

/* This is a transfer's `handle`. */
struct curl_transfer {
    struct transfer *owner;
    enum transfer_kind kind;
    CURL *easy;
    struct curl_slist *headers;
    struct certificate_check check;
    int64_t timeout_ms; /* A stream has 0, for none. */
    int64_t lookup_ms;  /* This is added to the timeouts, for looking up the host's name. */
    size_t size_max;
    bool is_too_long;
    bool is_write_blocked;
    curl_socket_t socket; /* of a stream that has connected */
    char detail[CURL_ERROR_SIZE];
};

struct curl_state {
    const struct configuration *configuration;
    struct trust *trust;
    bool needs_all_authorities;
    int64_t lookup_ms; /* The slowest lookup so far took this long, if any was slow. */
    CURLM *multi;
    struct curl_slist *post_headers;
    CURL *spare[SPARE_HANDLES_MAX]; /* These have made a POST, and are used again. */
    uint32_t spare_count;
    struct curl_transfer *streams[TRANSPORT_STREAMS_MAX]; /* those that have connected */
    uint32_t stream_count;
};

struct libcurl libcurl;

playlog_result libcurl_load(playlog_error *error)
{
    static struct mutex mutex = MUTEX_INITIALIZER;
    static bool is_loaded;
    mutex_lock(&mutex);
    if (!is_loaded)
        is_loaded = libcurl_bind() && libcurl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
    bool is_usable = is_loaded;
    mutex_unlock(&mutex);
    if (is_usable) return PLAYLOG_OK;
    return fail(error, PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE,
                "%s, or clear the endpoint to play offline", libcurl_advice);
}

playlog_result libcurl_check_option(CURLcode code, const char *option, playlog_error *error)
{
    if (code == CURLE_OK) return PLAYLOG_OK;
    if (code == CURLE_OUT_OF_MEMORY) return fail_no_memory(error);
    const curl_version_info_data *about = libcurl.version_info(CURLVERSION_NOW);
    return fail(error, PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE,
                "libcurl %s with %s refuses %s, which online play needs: %s", about->version,
                about->ssl_version, option, libcurl.easy_strerror(code));
}

static bool add_header(struct curl_slist **headers, const char *header)
{
    struct curl_slist *longer = libcurl.slist_append(*headers, header);
    if (longer) *headers = longer;
    return longer != NULL;
}

static size_t receive(char *bytes, size_t one, size_t size, void *context)
{
    (void)one;
    struct curl_transfer *it = context;
    struct buffer *body = &it->owner->body;
    it->is_too_long = size > it->size_max - body->size;
    if (it->is_too_long || !buffer_reserve(body, FIRST_BODY_SIZE)) return 0;
    put_bytes(body, bytes, size);
    return body->failed ? 0 : size;
}

static playlog_result set_common_options(CURL *easy, playlog_error *error)
{
    TRY(LIBCURL_SET(easy, CURLOPT_NOSIGNAL, 1L, error));
    TRY(LIBCURL_SET(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1, error));
    TRY(LIBCURL_SET(easy, CURLOPT_SSLVERSION, (long)CURL_SSLVERSION_TLSv1_2, error));
    TRY(LIBCURL_SET(easy, CURLOPT_SSL_VERIFYPEER, 1L, error));
    TRY(LIBCURL_SET(easy, CURLOPT_SSL_VERIFYHOST, 2L, error));
    TRY(LIBCURL_SET(easy, CURLOPT_FOLLOWLOCATION, 0L, error));
    TRY(LIBCURL_SET(easy, CURLOPT_MAXAGE_CONN, (long)IDLE_SECONDS_MAX, error));
#if LIBCURL_VERSION_NUM >= 0x075700
    /* Without this, cancelling waits for a name lookup that hangs. An older libcurl refuses it. */
    libcurl.easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
#endif
    TRY(LIBCURL_SET(easy, CURLOPT_WRITEFUNCTION, receive, error));
    TRY(LIBCURL_SET(easy, CURLOPT_OPENSOCKETFUNCTION, libcurl_open_socket, error));
    TRY(LIBCURL_SET(easy, CURLOPT_PROXY, "", error));
    return LIBCURL_SET(easy, CURLOPT_NOPROXY, "*", error);
}

/* An option that libcurl accepts here can later fail only for lack of memory. */
static playlog_result try_options(const struct trust *trust, playlog_error *error)
{
    struct certificate_check check = {.trust = trust, .handle = libcurl.easy_init()};
    if (!check.handle) return fail_no_memory(error);
    playlog_result result = set_common_options(check.handle, error);
    if (result == PLAYLOG_OK) result = trust_apply(&check, error);
    libcurl.easy_cleanup(check.handle);
    return result;
}

static playlog_result read_bundle(const char *path, struct buffer *out, playlog_error *error)
{
    playlog_result result = file_read(path, BUNDLE_SIZE_MAX, out, error);
    if (result == PLAYLOG_NO_MEMORY) return result;
    if (result != PLAYLOG_OK)
        return fail(error, PLAYLOG_INVALID_CONFIGURATION, "the CA bundle cannot be used: %s",
                    error->message);
    if (span_find(buffer_span(out), span_of("CERTIFICATE-----")) != SIZE_MAX) return PLAYLOG_OK;
    return fail(error, PLAYLOG_INVALID_CONFIGURATION,
                "the CA bundle %s holds no certificate in PEM form", path);
}

static playlog_result set_up(struct curl_state *curl, struct buffer *bundle, playlog_error *error)
{
    const char *path = curl->configuration->ca_bundle;
    if (path[0]) TRY(read_bundle(path, bundle, error));
    TRY(trust_create(curl->configuration, bundle, &curl->trust, error));
    TRY(try_options(curl->trust, error));
    curl->multi = libcurl_create_multi();
    if (!curl->multi || !add_header(&curl->post_headers, "Content-Type: application/json") ||
        !add_header(&curl->post_headers, "Expect:"))
        return fail_no_memory(error);
    /* This closes an idle socket before another is opened, and holds a stream back if none is. */
    libcurl.multi_setopt(curl->multi, CURLMOPT_MAX_TOTAL_CONNECTIONS, (long)TRANSPORT_SOCKETS_MAX);
    return PLAYLOG_OK;
}

static void close_transport(void *state)
{
    struct curl_state *curl = state;
    while (curl->spare_count > 0)
        libcurl.easy_cleanup(curl->spare[--curl->spare_count]);
    if (curl->multi) libcurl.multi_cleanup(curl->multi);
    libcurl.slist_free_all(curl->post_headers);
    if (curl->trust) trust_free(curl->trust);
    free(curl);
}

static playlog_result open_transport(const struct transport *transport,
                                     const struct configuration *configuration, void **state,
                                     playlog_error *error)
{
    (void)transport;
    TRY(libcurl_load(error));
    struct curl_state *curl = *state = calloc(1, sizeof *curl);
    if (!curl) return fail_no_memory(error);
    curl->configuration = configuration;
    struct buffer bundle = {0};
    playlog_result result = set_up(curl, &bundle, error);
    buffer_free(&bundle);
    if (result != PLAYLOG_OK) close_transport(curl);
    return result;
}

static CURL *new_handle(const char *url)
{
    CURL *easy = libcurl.easy_init();
    playlog_error ignored;
    if (easy && set_common_options(easy, &ignored) == PLAYLOG_OK &&
        libcurl.easy_setopt(easy, CURLOPT_URL, url) == CURLE_OK)
        return easy;
    libcurl.easy_cleanup(easy);
    return NULL;
}

/* Each `prepare_` function gives the transfer its easy handle, unless memory runs out. */

static void prepare_post(struct curl_state *curl, struct curl_transfer *it,
                         const struct transfer_options *options)
{
    it->size_max = PROTOCOL_MESSAGE_SIZE_MAX;
    it->easy = curl->spare_count > 0 ? curl->spare[--curl->spare_count]
                                     : new_handle(curl->configuration->endpoint);
    if (!it->easy) return;
    libcurl.easy_setopt(it->easy, CURLOPT_HTTPHEADER, curl->post_headers);
    libcurl.easy_setopt(it->easy, CURLOPT_POSTFIELDSIZE, (long)options->post.body.size);
    libcurl.easy_setopt(it->easy, CURLOPT_POSTFIELDS, options->post.body.data);
    libcurl.easy_setopt(it->easy, CURLOPT_FRESH_CONNECT, (long)options->post.needs_new_socket);
    it->timeout_ms = options->post.timeout_ms;
}

static void prepare_download(const struct configuration *configuration, struct curl_transfer *it,
                             const struct transfer_options *options)
{
    char url[ENDPOINT_MAX + 128];
    char game[GAME_ID_MAX + 32];
    char bearer[PROTOCOL_SECRET_DIGITS + 32];
    (void)snprintf(url, sizeof url, "%s/files/%s", configuration->endpoint, options->download.hash);
    (void)snprintf(game, sizeof game, "X-CNA-Game: %s", configuration->game_id);
    (void)snprintf(bearer, sizeof bearer, "Authorization: Bearer %s", options->download.token);
    it->size_max = PROTOCOL_FILE_SIZE_MAX;
    if (add_header(&it->headers, game) && add_header(&it->headers, bearer))
        it->easy = new_handle(url);
    memory_wipe(bearer, sizeof bearer);
    if (!it->easy) return;
    libcurl.easy_setopt(it->easy, CURLOPT_HTTPHEADER, it->headers);
    it->timeout_ms = FILE_TIMEOUT_MS;
}

static void end_transfer(void *state, struct transfer *transfer)
{
    struct curl_state *curl = state;
    struct curl_transfer *it = transfer->handle;
    for (uint32_t i = 0; i < curl->stream_count; i++) {
        if (curl->streams[i] == it) curl->streams[i] = curl->streams[--curl->stream_count];
    }
    if (it->easy) {
        libcurl.multi_remove_handle(curl->multi, it->easy);
        libcurl.easy_setopt(it->easy, CURLOPT_ERRORBUFFER, (char *)NULL);
        if (it->kind == TRANSFER_POST && curl->spare_count < SPARE_HANDLES_MAX)
            curl->spare[curl->spare_count++] = it->easy;
        else
            libcurl.easy_cleanup(it->easy);
    }
    for (struct curl_slist *header = it->headers; header; header = header->next)
        memory_wipe(header->data, strlen(header->data));
    libcurl.slist_free_all(it->headers);
    free(it);
    transfer->handle = NULL;
}

/* Hands a prepared transfer to libcurl. Returns false if memory ran out. */
static bool launch(struct curl_state *curl, struct curl_transfer *it)
{
    libcurl.easy_setopt(it->easy, CURLOPT_CONNECTTIMEOUT_MS,
                        (long)(CONNECT_TIMEOUT_MS + it->lookup_ms));
    if (it->timeout_ms > 0)
        libcurl.easy_setopt(it->easy, CURLOPT_TIMEOUT_MS, (long)(it->timeout_ms + it->lookup_ms));
    playlog_error ignored;
    return trust_apply(&it->check, &ignored) == PLAYLOG_OK &&
           libcurl.multi_add_handle(curl->multi, it->easy) == CURLM_OK;
}

static bool start_transfer(void *state, struct transfer *transfer,
                           const struct transfer_options *options)
{
    struct curl_state *curl = state;
    struct curl_transfer *it = transfer->handle = malloc(sizeof *it);
    if (!it) return false;
    *it = (struct curl_transfer){
        .owner = transfer, .kind = options->kind, .lookup_ms = curl->lookup_ms};
    if (options->kind == TRANSFER_POST)
        prepare_post(curl, it, options);
    else if (options->kind == TRANSFER_DOWNLOAD)
        prepare_download(curl->configuration, it, options);
    else if ((it->easy = new_handle(curl->configuration->endpoint)))
        libcurl.easy_setopt(it->easy, CURLOPT_CONNECT_ONLY, 1L);

    if (it->easy) {
        libcurl.easy_setopt(it->easy, CURLOPT_PRIVATE, it);
        libcurl.easy_setopt(it->easy, CURLOPT_WRITEDATA, it);
        libcurl.easy_setopt(it->easy, CURLOPT_ERRORBUFFER, it->detail);
        it->check =
            (struct certificate_check){.trust = curl->trust,
                                       .handle = it->easy,
                                       .needs_all_authorities = curl->needs_all_authorities};
        if (launch(curl, it)) return true;
    }
    end_transfer(curl, transfer);
    return false;
}

static enum transfer_state state_after(CURL *easy, CURLcode code)
{
    long sent = 0;
    switch (code) {
    case CURLE_OK:
        return TRANSFER_DONE;
    case CURLE_GOT_NOTHING:
    case CURLE_PARTIAL_FILE:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
        return TRANSFER_LOST;
    case CURLE_OPERATION_TIMEDOUT:
        libcurl.easy_getinfo(easy, CURLINFO_REQUEST_SIZE, &sent);
        return sent > 0 ? TRANSFER_LOST : TRANSFER_FAILED;
    default:
        return TRANSFER_FAILED;
    }
}

static void explain(const char *endpoint, const struct curl_transfer *it, CURLcode code)
{
    playlog_error *error = &it->owner->failure;
    const char *cause = it->check.refusal[0] ? it->check.refusal : it->detail;
    if (!cause[0] || !span_is_utf8(span_of(cause))) cause = libcurl.easy_strerror(code);

    if (it->owner->body.failed)
        (void)fail_no_memory(error);
    else if (it->is_too_long)
        error_format(error, PLAYLOG_NETWORK, "the answer from %s is longer than %zu bytes",
                     endpoint, it->size_max);
    else if (code == CURLE_PEER_FAILED_VERIFICATION)
        error_format(error, PLAYLOG_NETWORK,
                     "the certificate of %s is not trusted (%s); check the host name and the CA "
                     "bundle",
                     endpoint, cause);
    else
        error_format(error, PLAYLOG_NETWORK, "no answer from %s: %s", endpoint, cause);
}

/* Returns how long the lookup of the host's name took, or LOOKUP_MS_MAX if it has not ended. */
static int64_t lookup_ms_of(CURL *easy)
{
    curl_off_t microseconds = 0;
    libcurl.easy_getinfo(easy, CURLINFO_NAMELOOKUP_TIME_T, &microseconds);
    return microseconds > 0 ? microseconds / 1000 : LOOKUP_MS_MAX;
}

/*
 * A transfer starts with short timeouts, so that an outage shows soon, and with the authorities
 * that are quick to read. If either has stopped it before it sent anything, this gives it more.
 */
static bool allow_more(struct curl_transfer *it, CURLcode code)
{
    bool is_untrusted = code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE;
    if (is_untrusted && it->check.has_left_some_out) {
        it->check.needs_all_authorities = true;
        return true;
    }
    if (code != CURLE_OPERATION_TIMEDOUT || state_after(it->easy, code) != TRANSFER_FAILED ||
        lookup_ms_of(it->easy) < it->lookup_ms + SLOW_LOOKUP_MS)
        return false;
    it->lookup_ms = LOOKUP_MS_MAX;
    return true;
}

/* Later transfers start with what this one has needed to succeed. */
static void remember_needs(struct curl_state *curl, const struct curl_transfer *it)
{
    curl->needs_all_authorities |= it->check.needs_all_authorities;
    int64_t lookup_ms = lookup_ms_of(it->easy);
    if (lookup_ms >= SLOW_LOOKUP_MS && lookup_ms < LOOKUP_MS_MAX && lookup_ms > curl->lookup_ms)
        curl->lookup_ms = lookup_ms;
}

static void conclude(struct curl_state *curl, struct curl_transfer *it, CURLcode code)
{
    if (allow_more(it, code)) {
        libcurl.multi_remove_handle(curl->multi, it->easy);
        if (launch(curl, it)) return;
    }
    if (code == CURLE_OK) remember_needs(curl, it);
    if (it->check.refusal[0]) code = CURLE_PEER_FAILED_VERIFICATION;
    if (it->kind == TRANSFER_STREAM && code == CURLE_OK) {
        code = libcurl.easy_getinfo(it->easy, CURLINFO_ACTIVESOCKET, &it->socket);
        if (it->socket == CURL_SOCKET_BAD) code = CURLE_COULDNT_CONNECT;
        if (code == CURLE_OK) curl->streams[curl->stream_count++] = it;
    }
    libcurl.easy_getinfo(it->easy, CURLINFO_RESPONSE_CODE, &it->owner->http_status);
    it->owner->state = state_after(it->easy, code);
    if (code != CURLE_OK) explain(curl->configuration->endpoint, it, code);
}

/* Advances every transfer, and returns whether any has ended. */
static bool perform(struct curl_state *curl)
{
    int count = 0;
    bool has_ended = false;
    libcurl.multi_perform(curl->multi, &count);
    for (const CURLMsg *message; (message = libcurl.multi_info_read(curl->multi, &count));) {
        if (message->msg != CURLMSG_DONE) continue;
        char *transfer = NULL;
        libcurl.easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
        conclude(curl, (void *)transfer, message->data.result);
        has_ended = true;
    }
    return has_ended;
}

static void wait_for_sockets(void *state, int64_t until_ns)
{
    struct curl_state *curl = state;
    if (perform(curl)) return;
    struct curl_waitfd waits[TRANSPORT_STREAMS_MAX];
    for (uint32_t i = 0; i < curl->stream_count; i++) {
        waits[i] = (struct curl_waitfd){.fd = curl->streams[i]->socket, .events = CURL_WAIT_POLLIN};
        if (curl->streams[i]->is_write_blocked) waits[i].events |= CURL_WAIT_POLLOUT;
    }
    int64_t left_ns = until_ns - clock_steady_ns();
    int timeout_ms = left_ns > 0 ? (int)((left_ns + MILLISECOND_NS - 1) / MILLISECOND_NS) : 0;
    if (libcurl.multi_poll(curl->multi, waits, curl->stream_count, timeout_ms, NULL) != CURLM_OK)
        thread_pause(10 * MILLISECOND_NS);
    for (uint32_t i = 0; i < curl->stream_count; i++) {
        if (waits[i].revents) curl->streams[i]->owner->is_readable = true;
    }
    perform(curl);
}

static ptrdiff_t read_stream(struct transfer *stream, void *bytes, size_t size)
{
    const struct curl_transfer *it = stream->handle;
    size_t count = 0;
    CURLcode code = libcurl.easy_recv(it->easy, bytes, size, &count);
    if (code == CURLE_AGAIN) return 0;
    return code == CURLE_OK && count > 0 ? (ptrdiff_t)count : -1;
}

static ptrdiff_t write_stream(struct transfer *stream, const void *bytes, size_t size)
{
    struct curl_transfer *it = stream->handle;
    size_t count = 0;
    CURLcode code = libcurl.easy_send(it->easy, bytes, size, &count);
    it->is_write_blocked = count == 0;
    return code == CURLE_OK || code == CURLE_AGAIN ? (ptrdiff_t)count : -1;
}

static void wake(void *state)
{
    libcurl.multi_wakeup(((struct curl_state *)state)->multi);
}

static int64_t read_clock(void *state)
{
    (void)state;
    return clock_steady_ns();
}

const struct transport default_transport = {
    .framing = &websocket_framing,
    .open = open_transport,
    .close = close_transport,
    .start = start_transfer,
    .end = end_transfer,
    .read = read_stream,
    .write = write_stream,
    .wait = wait_for_sockets,
    .wake = wake,
    .now_ns = read_clock,
};
