/* The routes of the port for health checks and metrics. */
#include "service/transport/http/http.h"
#include "service/transport/text.h"

#include <inttypes.h>

static void respond_with(struct http_connection *http, enum http_status status, const char *json)
{
    struct buffer body = {0};
    put_text(&body, json);
    http_respond(http, status, JSON_TYPE, &body);
    buffer_free(&body);
}

static void route(struct http_connection *http)
{
    http->is_last = true;
    char *target = http->request.target;
    target[strcspn(target, "?")] = '\0'; /* No page takes a query, but monitors may add one. */
    if (http->request.method != METHOD_GET && http->request.method != METHOD_HEAD)
        respond_with(http, HTTP_METHOD_NOT_ALLOWED, "{\"error\":\"METHOD_NOT_ALLOWED\"}");
    else if (http_targets(http, "/healthz"))
        respond_with(http, HTTP_OK, "{\"status\":\"ok\"}");
    else if (http_targets(http, "/readyz") || http_targets(http, "/metrics"))
        client_connection_submit(http->connection, REQUEST_STATISTICS);
    else
        respond_with(http, HTTP_NOT_FOUND, "{\"error\":\"NOT_FOUND\"}");
}

/* The two versions never differ, because the server opens no store that it cannot use. */
static void put_readiness(struct buffer *out, const struct server_statistics *statistics)
{
    put_format(
        out,
        "{\"expectedSchemaVersion\":%" PRIu32 ",\"schemaVersion\":%" PRIu32 ",\"status\":\"%s\"}",
        statistics->format, statistics->format, statistics->is_ready ? "ready" : "not-ready");
}

static void completed(struct http_connection *http, struct server_request *request)
{
    const struct server_statistics *statistics = &request->statistics;
    struct buffer body = {0};
    if (http_targets(http, "/metrics")) {
        put_metrics(&body, &http->connection->server->metrics, statistics);
        http_respond(http, HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", &body);
    } else {
        put_readiness(&body, statistics);
        http_respond(http, statistics->is_ready ? HTTP_OK : HTTP_UNAVAILABLE, JSON_TYPE, &body);
    }
    buffer_free(&body);
}

const struct http_routes diagnostics_routes = {.route = route, .completed = completed};
