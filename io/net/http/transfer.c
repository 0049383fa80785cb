#include "io/net/http/transfer.h"

#include "io/net/http/envelope.h"
#include "io/system.h"

#include <stdio.h>

enum {
    CONNECT_TIMEOUT_MS = 3000,
    FILE_TIMEOUT_MS = 60000,
    /* The server closes a connection after five idle seconds, and a request must not cross that. */
    IDLE_SECONDS_MAX = 3,
    CONNECTIONS_MAX = 32,
    /* A reply with credentials fits, so no copy of them is left behind by growing. */
    FIRST_BODY_SIZE = 4096,
};

static bool add_header(struct curl_slist **headers, const char *header)
{
    struct curl_slist *longer = libcurl.slist_append(*headers, header);
    if (longer) *headers = longer;
    return longer != NULL;
}

static size_t receive(char *bytes, size_t one, size_t size, void *state)
{
    (void)one;
    struct transfer *transfer = state;
    transfer->is_too_long = size > transfer->size_max - transfer->body.size;
    if (transfer->is_too_long || !buffer_reserve(&transfer->body, FIRST_BODY_SIZE)) return 0;
    put_bytes(&transfer->body, bytes, size);
    return transfer->body.failed ? 0 : size;
}

static playlog_result set_rules(CURL *handle, playlog_error *error)
{
    TRY(LIBCURL_SET(handle, CURLOPT_NOSIGNAL, 1L, error));
    TRY(LIBCURL_SET(handle, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1, error));
    TRY(LIBCURL_SET(handle, CURLOPT_SSLVERSION, (long)CURL_SSLVERSION_TLSv1_2, error));
    TRY(LIBCURL_SET(handle, CURLOPT_SSL_VERIFYPEER, 1L, error));
    TRY(LIBCURL_SET(handle, CURLOPT_SSL_VERIFYHOST, 2L, error));
    TRY(LIBCURL_SET(handle, CURLOPT_FOLLOWLOCATION, 0L, error));
    TRY(LIBCURL_SET(handle, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_TIMEOUT_MS, error));
    TRY(LIBCURL_SET(handle, CURLOPT_MAXAGE_CONN, (long)IDLE_SECONDS_MAX, error));
#if LIBCURL_VERSION_NUM >= 0x075700
    /* Or giving up would wait for a name lookup that hangs. An older libcurl may refuse it. */
    libcurl.easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L);
#endif
    TRY(LIBCURL_SET(handle, CURLOPT_WRITEFUNCTION, receive, error));
    TRY(LIBCURL_SET(handle, CURLOPT_PROXY, "", error));
    return LIBCURL_SET(handle, CURLOPT_NOPROXY, "*", error);
}

/* What libcurl accepts here, it can later refuse only for lack of memory. */
static playlog_result try_options(const struct trust *trust, playlog_error *error)
{
    struct inspection inspection = {.trust = trust, .handle = libcurl.easy_init()};
    if (!inspection.handle) return fail_no_memory(error);
    playlog_result result = set_rules(inspection.handle, error);
    if (result == PLAYLOG_OK) result = trust_apply(&inspection, error);
    libcurl.easy_cleanup(inspection.handle);
    return result;
}

playlog_result http_open(struct http *http, const struct configuration *configuration,
                         int64_t request_timeout_ms, playlog_error *error)
{
    http->configuration = configuration;
    http->request_timeout_ms = request_timeout_ms;
    TRY(libcurl_load(error));
    TRY(trust_read(configuration, &http->trust, error));
    TRY(try_options(http->trust, error));
    http->multi = libcurl.multi_init();
    if (!http->multi || !add_header(&http->post_headers, "Content-Type: application/json") ||
        !add_header(&http->post_headers, "Expect:"))
        return fail_no_memory(error);
    libcurl.multi_setopt(http->multi, CURLMOPT_MAXCONNECTS, (long)CONNECTIONS_MAX);
    return PLAYLOG_OK;
}

void http_close(struct http *http)
{
    while (http->spare_count > 0)
        libcurl.easy_cleanup(http->spare[--http->spare_count]);
    if (http->multi) libcurl.multi_cleanup(http->multi);
    if (http->post_headers) libcurl.slist_free_all(http->post_headers);
    trust_free(http->trust);
    *http = (struct http){0};
}

static CURL *new_handle(const char *url)
{
    CURL *handle = libcurl.easy_init();
    if (!handle) return NULL;
    playlog_error ignored;
    if (set_rules(handle, &ignored) == PLAYLOG_OK &&
        libcurl.easy_setopt(handle, CURLOPT_URL, url) == CURLE_OK)
        return handle;
    libcurl.easy_cleanup(handle);
    return NULL;
}

static bool start(struct http *http, struct transfer *transfer, size_t size_max, int64_t timeout_ms)
{
    CURL *handle = transfer->handle;
    transfer->size_max = size_max;
    libcurl.easy_setopt(handle, CURLOPT_PRIVATE, transfer);
    libcurl.easy_setopt(handle, CURLOPT_WRITEDATA, transfer);
    libcurl.easy_setopt(handle, CURLOPT_ERRORBUFFER, transfer->detail);
    libcurl.easy_setopt(handle, CURLOPT_TIMEOUT_MS, (long)timeout_ms);
    transfer->inspection = (struct inspection){.trust = http->trust, .handle = handle};
    playlog_error ignored;
    if (trust_apply(&transfer->inspection, &ignored) == PLAYLOG_OK &&
        libcurl.multi_add_handle(http->multi, handle) == CURLM_OK)
        return true;
    transfer_clear(http, transfer);
    return false;
}

bool transfer_post(struct http *http, struct transfer *transfer, struct span body,
                   bool on_new_connection)
{
    CURL *handle = http->spare_count > 0 ? http->spare[--http->spare_count]
                                         : new_handle(http->configuration->endpoint);
    if (!handle) return false;
    *transfer = (struct transfer){.handle = handle, .is_post = true};
    libcurl.easy_setopt(handle, CURLOPT_HTTPHEADER, http->post_headers);
    libcurl.easy_setopt(handle, CURLOPT_POSTFIELDSIZE, (long)body.size);
    libcurl.easy_setopt(handle, CURLOPT_POSTFIELDS, body.data);
    libcurl.easy_setopt(handle, CURLOPT_FRESH_CONNECT, (long)on_new_connection);
    return start(http, transfer, WIRE_MESSAGE_MAX, http->request_timeout_ms);
}

bool transfer_get_file(struct http *http, struct transfer *transfer, const char *hash,
                       const char *token)
{
    char url[ENDPOINT_MAX + 128];
    char game[GAME_ID_MAX + 32];
    char bearer[SECRET_DIGITS + 32];
    (void)snprintf(url, sizeof url, "%s/files/%s", http->configuration->endpoint, hash);
    (void)snprintf(game, sizeof game, "X-CNA-Game: %s", http->configuration->game_id);
    (void)snprintf(bearer, sizeof bearer, "Authorization: Bearer %s", token);
    *transfer = (struct transfer){.handle = new_handle(url)};
    bool is_ready = transfer->handle && add_header(&transfer->headers, game) &&
                    add_header(&transfer->headers, bearer);
    memory_wipe(bearer, sizeof bearer);
    if (!is_ready) {
        transfer_clear(http, transfer);
        return false;
    }
    libcurl.easy_setopt(transfer->handle, CURLOPT_HTTPHEADER, transfer->headers);
    return start(http, transfer, WIRE_FILE_MAX, FILE_TIMEOUT_MS);
}

bool transfer_connect(struct http *http, struct transfer *transfer)
{
    *transfer = (struct transfer){.handle = new_handle(http->configuration->endpoint)};
    if (!transfer->handle) return false;
    libcurl.easy_setopt(transfer->handle, CURLOPT_CONNECT_ONLY, 1L);
    return start(http, transfer, 0, 0);
}

static enum transfer_end end_of(const struct transfer *transfer)
{
    long sent = 0;
    switch (transfer->code) {
    case CURLE_OK:
        return TRANSFER_DONE;
    case CURLE_GOT_NOTHING:
    case CURLE_PARTIAL_FILE:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
        return TRANSFER_LOST;
    case CURLE_OPERATION_TIMEDOUT:
        libcurl.easy_getinfo(transfer->handle, CURLINFO_REQUEST_SIZE, &sent);
        return sent > 0 ? TRANSFER_LOST : TRANSFER_FAILED;
    default:
        return TRANSFER_FAILED;
    }
}

bool http_perform(struct http *http)
{
    int count = 0;
    bool has_ended = false;
    libcurl.multi_perform(http->multi, &count);
    for (const CURLMsg *message; (message = libcurl.multi_info_read(http->multi, &count));) {
        if (message->msg != CURLMSG_DONE) continue;
        char *owner = NULL;
        libcurl.easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &owner);
        struct transfer *transfer = (void *)owner;
        libcurl.easy_getinfo(transfer->handle, CURLINFO_RESPONSE_CODE, &transfer->status);
        transfer->code = message->data.result;
        if (transfer->inspection.refusal[0]) transfer->code = CURLE_PEER_FAILED_VERIFICATION;
        transfer->end = end_of(transfer);
        has_ended = true;
    }
    return has_ended;
}

void transfer_explain(const struct http *http, const struct transfer *transfer,
                      playlog_error *error)
{
    const char *endpoint = http->configuration->endpoint;
    const char *refusal = transfer->inspection.refusal;
    const char *cause = refusal[0] ? refusal : transfer->detail;
    if (!cause[0] || !span_is_utf8(span_of(cause))) cause = libcurl.easy_strerror(transfer->code);

    if (transfer->body.failed)
        (void)fail_no_memory(error);
    else if (transfer->is_too_long)
        error_format(error, PLAYLOG_NETWORK, "the answer from %s is longer than %zu bytes",
                     endpoint, transfer->size_max);
    else if (transfer->code == CURLE_PEER_FAILED_VERIFICATION)
        error_format(error, PLAYLOG_NETWORK,
                     "the certificate of %s is not trusted (%s); check the host name and the CA "
                     "bundle",
                     endpoint, cause);
    else
        error_format(error, PLAYLOG_NETWORK, "no answer from %s: %s", endpoint, cause);
}

void transfer_clear(struct http *http, struct transfer *transfer)
{
    CURL *handle = transfer->handle;
    if (!handle) return;
    libcurl.multi_remove_handle(http->multi, handle);
    libcurl.easy_setopt(handle, CURLOPT_ERRORBUFFER, (char *)NULL);
    if (transfer->is_post && http->spare_count < SPARE_HANDLES_MAX)
        http->spare[http->spare_count++] = handle;
    else
        libcurl.easy_cleanup(handle);

    for (struct curl_slist *header = transfer->headers; header; header = header->next)
        memory_wipe(header->data, strlen(header->data));
    libcurl.slist_free_all(transfer->headers);
    secret_buffer_free(&transfer->body);
    *transfer = (struct transfer){0};
}
