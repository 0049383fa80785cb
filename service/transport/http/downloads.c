#include "service/transport/http/downloads.h"

#include "service/transport/text.h"

static const char route[] = "/cna/v1/files/";

enum {
    ROUTE_SIZE = sizeof route - 1,
    QUEUED_MAX = 4,
    SMALL_FILE_MAX = 65536, /* no more than any response may hold */
};

bool is_download(const struct request *request)
{
    return request->method == METHOD_GET && strncmp(request->target, route, ROUTE_SIZE) == 0;
}

static struct downloads *downloads_of(const struct exchange *exchange)
{
    return &exchange->connection->transport->downloads;
}

static void stop_waiting(struct exchange *exchange)
{
    TAILQ_REMOVE(&downloads_of(exchange)->waiting, exchange, downloads);
    exchange->awaits_download = false;
}

static void ask_for_next(struct downloads *downloads)
{
    struct exchange *exchange = TAILQ_FIRST(&downloads->waiting);
    if (!exchange || downloads->is_queued == QUEUED_MAX) return;
    stop_waiting(exchange);
    downloads->is_queued++;

    const struct request *request = &exchange->request;
    struct server_request *errand = client_connection_ask(exchange->connection, REQUEST_FILE);
    copy_if_it_fits(errand->game, sizeof errand->game, span_of(request->game));
    copy_if_it_fits(errand->secret, sizeof errand->secret, span_of(request->token));
    copy_if_it_fits(errand->hash, sizeof errand->hash, span_of(request->target + ROUTE_SIZE));
}

void download_start(struct exchange *exchange)
{
    struct downloads *downloads = downloads_of(exchange);
    TAILQ_INSERT_TAIL(&downloads->waiting, exchange, downloads);
    exchange->awaits_download = true;
    ask_for_next(downloads);
}

enum wire_code download_accept(struct exchange *exchange, const struct server_request *errand)
{
    const struct client_connection *connection = exchange->connection;
    struct downloads *downloads = downloads_of(exchange);
    downloads->is_queued--;
    ask_for_next(downloads);

    size_t size = errand->answer.size;
    if (errand->code != CODE_OK || size <= SMALL_FILE_MAX || connection->stage == CONNECTION_CLOSED)
        return errand->code;
    /* The last may overdraw the budget, so that no file is too large for an idle server. */
    uint64_t budget = (uint64_t)connection->transport->limits.download_buffer_mib << 20;
    if (downloads->held_bytes >= budget) return CODE_RATE_LIMITED;
    downloads->held_bytes += size;
    exchange->download_bytes = size;
    return CODE_OK;
}

void download_end(struct exchange *exchange)
{
    if (exchange->awaits_download) stop_waiting(exchange);
    downloads_of(exchange)->held_bytes -= exchange->download_bytes;
    exchange->download_bytes = 0;
}
