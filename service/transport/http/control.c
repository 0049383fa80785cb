/* The routes of the port that games use. */
#include "io/system.h"
#include "service/transport/http/http.h"
#include "service/transport/realtime/websocket.h"

static enum http_status status_of_refusal(enum wire_code code)
{
    switch (code) {
    case CODE_INVALID_ARGUMENT:
        return HTTP_BAD_REQUEST;
    case CODE_UNAUTHENTICATED:
        return HTTP_UNAUTHORIZED;
    case CODE_NOT_AUTHORIZED:
        return HTTP_FORBIDDEN;
    case CODE_NOT_FOUND:
        return HTTP_NOT_FOUND;
    case CODE_RATE_LIMITED:
        return HTTP_TOO_MANY_REQUESTS;
    default:
        return HTTP_INTERNAL_ERROR;
    }
}

static void count_response(struct http_connection *http, enum wire_code code,
                           const struct server_operation *operation)
{
    metrics_count_response(&http->connection->server->metrics, code, operation,
                           clock_steady_ns() - http->received_ns);
}

/* Only the POST route answers a refusal with 200. */
static void refuse(struct http_connection *http, enum wire_code code)
{
    struct buffer body = {0};
    put_refusal(&body, span_of(""), code);
    count_response(http, code, NULL);
    http_respond(http, status_of_refusal(code), JSON_TYPE, &body);
    buffer_free(&body);
}

static bool is_upgrade_to(const struct http_connection *http, const char *target)
{
    const struct http_request *request = &http->request;
    return request->method == METHOD_GET && !request->is_version_1_0 && request->asks_to_upgrade &&
           request->names_websocket && http_targets(http, target);
}

static void upgrade(struct http_connection *http, const struct websocket_endpoint *endpoint,
                    uint32_t hello_timeout_ms)
{
    const struct http_request *request = &http->request;
    if (!request->has_websocket_version || strlen(request->websocket_key) != WEBSOCKET_KEY_SIZE)
        refuse(http, CODE_INVALID_ARGUMENT);
    else if (websocket_start(http->connection, endpoint, span_of(request->websocket_key),
                             hello_timeout_ms))
        http_free(http);
}

static void submit_control(struct http_connection *http)
{
    struct client_connection *connection = http->connection;
    struct server_request *submitted = client_connection_submit(connection, REQUEST_CONTROL);
    struct in6_addr client = host_for_limits(proxies_find_client(
        &connection->server->proxies, connection->host, buffer_span(&http->request.forwarded_for)));
    memcpy(submitted->address, &client, ADDRESS_SIZE);
    submitted->body = http->request.body;
    http->request.body = (struct buffer){0};
}

static void route(struct http_connection *http)
{
    const struct http_request *request = &http->request;
    const struct http_server_limits *limits = &http->connection->server->limits;
    if (request->method == METHOD_POST && http_targets(http, PROTOCOL_CONTROL_PATH)) {
        submit_control(http);
    } else if (is_download(request)) {
        download_start(http);
    } else if (is_upgrade_to(http, PROTOCOL_EVENTS_PATH)) {
        upgrade(http, &event_endpoint, limits->channel_hello_ms);
    } else if (is_upgrade_to(http, PROTOCOL_RELAY_PATH)) {
        upgrade(http, &relay_endpoint, limits->relay_hello_ms);
    } else {
        refuse(http, CODE_NOT_FOUND);
    }
}

static void completed(struct http_connection *http, struct server_request *request)
{
    bool is_file = request->kind == REQUEST_FILE;
    enum wire_code code = is_file ? download_accept(http, request) : request->code;
    if (is_file && code != CODE_OK) {
        refuse(http, code);
        return;
    }
    count_response(http, code, request->operation);
    http_respond(http, HTTP_OK, is_file ? request->mime : JSON_TYPE, &request->response);
}

const struct http_routes control_routes = {
    .route = route, .completed = completed, .ended = download_end};
