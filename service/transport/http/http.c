#include "service/transport/http/http.h"

#include "io/system.h"
#include "service/transport/text.h"

#include <stdlib.h>

static const char *const status_texts[] = {
    [HTTP_OK] = "OK",
    [HTTP_BAD_REQUEST] = "Bad Request",
    [HTTP_UNAUTHORIZED] = "Unauthorized",
    [HTTP_FORBIDDEN] = "Forbidden",
    [HTTP_NOT_FOUND] = "Not Found",
    [HTTP_METHOD_NOT_ALLOWED] = "Method Not Allowed",
    [HTTP_TOO_MANY_REQUESTS] = "Too Many Requests",
    [HTTP_INTERNAL_ERROR] = "Internal Server Error",
    [HTTP_UNAVAILABLE] = "Service Unavailable",
};

static void take_request(struct http_connection *http)
{
    struct client_connection *connection = http->connection;
    const struct http_server_limits *limits = &connection->server->limits;
    const struct http_request *request = &http->request;

    http->is_busy = true;
    http->received_ns = clock_steady_ns();
    http->request_count++;
    http->is_last = http->request_count >= limits->connection_requests || request->asks_to_close ||
                    (request->is_version_1_0 && !request->asks_to_keep_alive);
    client_connection_pause(connection);
    client_connection_set_deadline(connection, limits->response_ms);
    if (connection->stage == CONNECTION_OPEN) http->routes->route(http);
}

static void receive(void *state)
{
    struct http_connection *http = state;
    struct client_connection *connection = http->connection;
    struct http_request *request = &http->request;
    buffer_consume(&connection->input, http_request_read(request, buffer_span(&connection->input)));

    if (request->stage == HTTP_MALFORMED) {
        client_connection_close(connection);
    } else if (request->stage == HTTP_COMPLETE) {
        take_request(http);
    } else if (request->awaits_continue && request->stage != HTTP_AT_HEADER) {
        request->awaits_continue = false;
        put_format(&connection->output, "HTTP/1.1 100 Continue\r\n\r\n");
        client_connection_flush(connection);
    }
}

static void end_request(void *state)
{
    struct http_connection *http = state;
    if (http->routes->ended) http->routes->ended(http);
    http->is_busy = false;
    http->is_responding = false;
    http_request_clear(&http->request);
}

static void drained(void *state)
{
    struct http_connection *http = state;
    struct client_connection *connection = http->connection;
    const struct http_server_limits *limits = &connection->server->limits;
    if (!http->is_responding) return;

    end_request(http);
    if (http->is_last) {
        client_connection_set_deadline(connection, limits->close_ms);
        client_connection_finish(connection);
    } else {
        client_connection_set_deadline(connection, limits->keep_alive_ms);
        client_connection_resume(connection);
    }
}

static const char *connection_header(const struct http_connection *http)
{
    if (http->is_last) return "Connection: close\r\n";
    return http->request.is_version_1_0 ? "Connection: keep-alive\r\n" : "";
}

static void put_body(struct client_connection *connection, struct buffer *body)
{
    if (body->size <= PROTOCOL_MESSAGE_SIZE_MAX) {
        put_bytes(&connection->output, body->data, body->size);
        return;
    }
    connection->attachment = *body;
    *body = (struct buffer){0};
}

void http_respond(struct http_connection *http, enum http_status status, const char *type,
                  struct buffer *body)
{
    struct client_connection *connection = http->connection;
    if (body->failed) client_connection_close(connection);
    if (connection->stage == CONNECTION_CLOSED) return;

    put_format(&connection->output,
               "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nCache-Control: no-store\r\n"
               "Content-Length: %zu\r\n%s\r\n",
               (int)status, status_texts[status], type, body->size, connection_header(http));
    if (http->request.method != METHOD_HEAD) put_body(connection, body);
    http->is_responding = true;
    if (client_connection_flush(connection)) drained(http);
}

static void expired(void *state)
{
    const struct http_connection *http = state;
    client_connection_close(http->connection);
}

static void completed(void *state, struct server_request *request)
{
    struct http_connection *http = state;
    http->routes->completed(http, request);
}

static void stop(void *state)
{
    struct http_connection *http = state;
    http->is_last = true;
    if (!http->is_busy) client_connection_close(http->connection);
}

void http_free(void *state)
{
    struct http_connection *http = state;
    http_request_clear(&http->request);
    free(http);
}

static const struct connection_protocol http_protocol = {
    .receive = receive,
    .drained = drained,
    .expired = expired,
    .completed = completed,
    .stop = stop,
    .closed = end_request,
    .free = http_free,
};

void http_start(struct client_connection *connection, const struct http_routes *routes)
{
    struct http_connection *http = malloc(sizeof *http);
    if (!http) {
        client_connection_close(connection);
        return;
    }
    *http = (struct http_connection){.connection = connection, .routes = routes};
    connection->protocol = &http_protocol;
    connection->state = http;
}
