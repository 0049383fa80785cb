#include "service/transport/http/diagnostics.h"

#include "service/transport/text.h"

#include <inttypes.h>

static void respond_with(struct exchange *exchange, enum http_status status, const char *json)
{
    struct buffer body = {0};
    put_bytes(&body, json, strlen(json));
    exchange_respond(exchange, status, JSON_TYPE, &body);
    buffer_free(&body);
}

static void route(struct exchange *exchange)
{
    exchange->is_last = true;
    if (exchange->request.method != METHOD_GET)
        respond_with(exchange, HTTP_METHOD_NOT_ALLOWED, "{\"error\":\"METHOD_NOT_ALLOWED\"}");
    else if (exchange_targets(exchange, "/healthz"))
        respond_with(exchange, HTTP_OK, "{\"status\":\"ok\"}");
    else if (exchange_targets(exchange, "/readyz") || exchange_targets(exchange, "/metrics"))
        client_connection_ask(exchange->connection, REQUEST_STATISTICS);
    else
        respond_with(exchange, HTTP_NOT_FOUND, "{\"error\":\"NOT_FOUND\"}");
}

/* The two versions never differ, because the desk opens no store of a format that it cannot use. */
static void put_readiness(struct buffer *out, const struct server_statistics *statistics)
{
    put_format(
        out,
        "{\"expectedSchemaVersion\":%" PRIu32 ",\"schemaVersion\":%" PRIu32 ",\"status\":\"%s\"}",
        statistics->format, statistics->format, statistics->is_ready ? "ready" : "not-ready");
}

static void answered(struct exchange *exchange, struct server_request *errand)
{
    const struct server_statistics *statistics = &errand->statistics;
    struct buffer body = {0};
    if (exchange_targets(exchange, "/metrics")) {
        put_metrics(&body, &exchange->connection->transport->tally, statistics);
        exchange_respond(exchange, HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", &body);
    } else {
        put_readiness(&body, statistics);
        exchange_respond(exchange, statistics->is_ready ? HTTP_OK : HTTP_UNAVAILABLE, JSON_TYPE,
                         &body);
    }
    buffer_free(&body);
}

const struct site diagnostics_site = {.route = route, .answered = answered};
