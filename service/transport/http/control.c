#include "service/transport/http/control.h"

#include "io/system.h"
#include "service/transport/http/downloads.h"
#include "service/transport/realtime/event_channel.h"
#include "service/transport/realtime/relay.h"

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

static void count_response(struct exchange *exchange, enum wire_code code, const char *operation)
{
    tally_response(&exchange->connection->transport->tally, code, operation,
                   clock_steady_ns() - exchange->received_ns);
}

/* Only the POST route answers a refusal with 200. */
static void refuse(struct exchange *exchange, enum wire_code code)
{
    struct buffer body = {0};
    put_bare_refusal(&body, code);
    count_response(exchange, code, NULL);
    exchange_respond(exchange, status_of_refusal(code), JSON_TYPE, &body);
    buffer_free(&body);
}

static const struct endpoint *endpoint_of(const struct exchange *exchange)
{
    const struct request *request = &exchange->request;
    if (request->method != METHOD_GET || request->is_version_1_0) return NULL;
    if (!request->asks_to_upgrade || !request->names_websocket) return NULL;
    if (exchange_targets(exchange, "/cna/v1/events")) return &event_endpoint;
    if (exchange_targets(exchange, "/cna/relay/v1")) return &relay_endpoint;
    return NULL;
}

static void upgrade(struct exchange *exchange, const struct endpoint *endpoint)
{
    const struct request *request = &exchange->request;
    if (!request->has_websocket_version || strlen(request->websocket_key) != WEBSOCKET_KEY_SIZE)
        refuse(exchange, CODE_INVALID_ARGUMENT);
    else if (websocket_start(exchange->connection, endpoint, span_of(request->websocket_key)))
        exchange_free(exchange);
}

static void route(struct exchange *exchange)
{
    struct request *request = &exchange->request;
    const struct endpoint *endpoint = endpoint_of(exchange);
    if (request->method == METHOD_POST && exchange_targets(exchange, "/cna/v1")) {
        client_connection_ask(exchange->connection, REQUEST_CONTROL)->body = request->body;
        request->body = (struct buffer){0};
    } else if (is_download(request)) {
        download_start(exchange);
    } else if (endpoint) {
        upgrade(exchange, endpoint);
    } else {
        refuse(exchange, CODE_NOT_FOUND);
    }
}

static void answered(struct exchange *exchange, struct server_request *errand)
{
    bool is_file = errand->kind == REQUEST_FILE;
    enum wire_code code = is_file ? download_accept(exchange, errand) : errand->code;
    if (is_file && code != CODE_OK) {
        refuse(exchange, code);
        return;
    }
    count_response(exchange, code, errand->operation);
    exchange_respond(exchange, HTTP_OK, is_file ? errand->mime : JSON_TYPE, &errand->answer);
}

const struct site control_site = {.route = route, .answered = answered, .ended = download_end};
