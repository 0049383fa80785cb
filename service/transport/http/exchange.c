#include "service/transport/http/exchange.h"

#include "io/system.h"
#include "service/transport/text.h"

#include <stdlib.h>

enum {
    COPIED_BODY_MAX = 65536
};

static const char *status_text(enum http_status status)
{
    switch (status) {
    case HTTP_OK:
        return "OK";
    case HTTP_BAD_REQUEST:
        return "Bad Request";
    case HTTP_UNAUTHORIZED:
        return "Unauthorized";
    case HTTP_FORBIDDEN:
        return "Forbidden";
    case HTTP_NOT_FOUND:
        return "Not Found";
    case HTTP_METHOD_NOT_ALLOWED:
        return "Method Not Allowed";
    case HTTP_TOO_MANY_REQUESTS:
        return "Too Many Requests";
    case HTTP_UNAVAILABLE:
        return "Service Unavailable";
    case HTTP_INTERNAL_ERROR:
        break;
    }
    return "Internal Server Error";
}

static void take_request(struct exchange *exchange)
{
    struct client_connection *connection = exchange->connection;
    const struct http_server_limits *limits = &connection->transport->limits;
    const struct request *request = &exchange->request;

    exchange->is_busy = true;
    exchange->received_ns = clock_steady_ns();
    exchange->request_count++;
    exchange->is_last = exchange->request_count >= limits->client_connection_requests ||
                        request->asks_to_close ||
                        (request->is_version_1_0 && !request->asks_to_keep_alive);
    client_connection_pause(connection);
    client_connection_set_deadline(connection, limits->response_ms);
    if (connection->stage == CONNECTION_OPEN) exchange->site->route(exchange);
}

static void receive(void *state)
{
    struct exchange *exchange = state;
    struct client_connection *connection = exchange->connection;
    struct request *request = &exchange->request;
    buffer_consume(&connection->input, request_read(request, buffer_span(&connection->input)));

    if (request->stage == REQUEST_BROKEN) {
        client_connection_close(connection);
    } else if (request->stage == REQUEST_WHOLE) {
        take_request(exchange);
    } else if (request->awaits_continue && request->stage > REQUEST_AT_HEADER) {
        request->awaits_continue = false;
        put_format(&connection->output, "HTTP/1.1 100 Continue\r\n\r\n");
        client_connection_flush(connection);
    }
}

static void end_exchange(void *state)
{
    struct exchange *exchange = state;
    if (exchange->site->ended) exchange->site->ended(exchange);
    exchange->is_busy = false;
    exchange->is_responding = false;
    request_clear(&exchange->request);
}

static void drained(void *state)
{
    struct exchange *exchange = state;
    struct client_connection *connection = exchange->connection;
    const struct http_server_limits *limits = &connection->transport->limits;
    if (!exchange->is_responding) return;

    end_exchange(exchange);
    if (exchange->is_last) {
        client_connection_set_deadline(connection, limits->close_ms);
        client_connection_finish(connection);
    } else {
        client_connection_set_deadline(connection, limits->keep_alive_ms);
        client_connection_resume(connection);
    }
}

static const char *client_connection_header(const struct exchange *exchange)
{
    if (exchange->is_last) return "Connection: close\r\n";
    return exchange->request.is_version_1_0 ? "Connection: keep-alive\r\n" : "";
}

static void put_body(struct client_connection *connection, struct buffer *body)
{
    if (body->size <= COPIED_BODY_MAX) {
        put_bytes(&connection->output, body->data, body->size);
        return;
    }
    connection->attachment = *body;
    *body = (struct buffer){0};
}

void exchange_respond(struct exchange *exchange, enum http_status status, const char *type,
                      struct buffer *body)
{
    struct client_connection *connection = exchange->connection;
    if (body->failed) client_connection_close(connection);
    if (connection->stage == CONNECTION_CLOSED) return;

    put_format(&connection->output,
               "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nCache-Control: no-store\r\n"
               "Content-Length: %zu\r\n%s\r\n",
               (int)status, status_text(status), type, body->size,
               client_connection_header(exchange));
    if (exchange->request.method != METHOD_HEAD) put_body(connection, body);
    exchange->is_responding = true;
    if (client_connection_flush(connection)) drained(exchange);
}

static void expired(void *state)
{
    const struct exchange *exchange = state;
    client_connection_close(exchange->connection);
}

static void answered(void *state, struct server_request *errand)
{
    struct exchange *exchange = state;
    exchange->site->answered(exchange, errand);
}

static void stop(void *state)
{
    struct exchange *exchange = state;
    exchange->is_last = true;
    if (!exchange->is_busy) client_connection_close(exchange->connection);
}

void exchange_free(void *state)
{
    struct exchange *exchange = state;
    request_clear(&exchange->request);
    free(exchange);
}

static const struct protocol http = {
    .receive = receive,
    .drained = drained,
    .expired = expired,
    .answered = answered,
    .stop = stop,
    .closed = end_exchange,
    .free = exchange_free,
};

void exchange_start(struct client_connection *connection, const struct site *site)
{
    struct exchange *exchange = malloc(sizeof *exchange);
    if (!exchange) {
        client_connection_close(connection);
        return;
    }
    *exchange = (struct exchange){.connection = connection, .site = site};
    connection->protocol = &http;
    connection->state = exchange;
}
