/*
 * The file route. A response holds a whole file in memory, so only a few requests are queued at a
 * time, and the large files on their way to clients share a budget.
 */
#include "service/transport/http/http.h"
#include "service/transport/text.h"

enum {
    ROUTE_SIZE = sizeof PROTOCOL_FILES_PATH - 1,
    QUEUED_MAX = 4,
    SHARES = 8,                                 /* One account gets one such part of the budget. */
    SMALL_FILE_MAX = PROTOCOL_MESSAGE_SIZE_MAX, /* Any response may be this large. */
};

bool is_download(const struct http_request *request)
{
    return request->method == METHOD_GET &&
           strncmp(request->target, PROTOCOL_FILES_PATH, ROUTE_SIZE) == 0;
}

static struct downloads *downloads_of(const struct http_connection *http)
{
    return &http->connection->server->downloads;
}

static void stop_waiting(struct http_connection *http)
{
    TAILQ_REMOVE(&downloads_of(http)->waiting, http, downloads);
    http->awaits_download = false;
}

static void submit_next(struct downloads *downloads)
{
    struct http_connection *http = TAILQ_FIRST(&downloads->waiting);
    if (!http || downloads->queued_count == QUEUED_MAX) return;
    stop_waiting(http);
    downloads->queued_count++;

    struct server_request *request = client_connection_submit(http->connection, REQUEST_FILE);
    copy_if_it_fits(request->game, sizeof request->game, span_of(http->request.game));
    copy_if_it_fits(request->secret, sizeof request->secret, span_of(http->request.token));
    copy_if_it_fits(request->hash, sizeof request->hash,
                    span_of(http->request.target + ROUTE_SIZE));
}

void download_start(struct http_connection *http)
{
    struct downloads *downloads = downloads_of(http);
    TAILQ_INSERT_TAIL(&downloads->waiting, http, downloads);
    http->awaits_download = true;
    submit_next(downloads);
}

static uint64_t bytes_held_for(const struct downloads *downloads, uint32_t account)
{
    uint64_t bytes = 0;
    for (const struct http_connection *it = TAILQ_FIRST(&downloads->sending); it;
         it = TAILQ_NEXT(it, downloads))
        bytes += it->download_account == account ? it->download_bytes : 0;
    return bytes;
}

enum wire_code download_accept(struct http_connection *http, const struct server_request *request)
{
    const struct client_connection *connection = http->connection;
    struct downloads *downloads = downloads_of(http);
    downloads->queued_count--;
    submit_next(downloads);

    size_t size = request->response.size;
    if (request->code != CODE_OK || size <= SMALL_FILE_MAX ||
        connection->stage == CONNECTION_CLOSED)
        return request->code;
    /* The last file may overdraw the budget, so that no file is too large for an idle server. */
    uint64_t budget = (uint64_t)connection->server->limits.download_buffer_mib << 20;
    if (downloads->held_bytes >= budget ||
        bytes_held_for(downloads, request->account) >= budget / SHARES)
        return CODE_RATE_LIMITED;
    TAILQ_INSERT_TAIL(&downloads->sending, http, downloads);
    http->download_account = request->account;
    downloads->held_bytes += size;
    http->download_bytes = size;
    return CODE_OK;
}

void download_end(struct http_connection *http)
{
    if (http->awaits_download) stop_waiting(http);
    if (http->download_bytes > 0) TAILQ_REMOVE(&downloads_of(http)->sending, http, downloads);
    downloads_of(http)->held_bytes -= http->download_bytes;
    http->download_bytes = 0;
}
