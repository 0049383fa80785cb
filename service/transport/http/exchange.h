/* HTTP on one connection: a request, its response, and only then the next. */
#ifndef SERVICE_TRANSPORT_HTTP_EXCHANGE_H
#define SERVICE_TRANSPORT_HTTP_EXCHANGE_H

#include "service/transport/connection.h"
#include "service/transport/http/request.h"

#define JSON_TYPE "application/json"

/* The routes of one port. */
struct site {
    /* It responds, asks the desk, or hands the connection to another protocol. */
    void (*route)(struct exchange *exchange);
    void (*answered)(struct exchange *exchange,
                     struct server_request *errand); /* even after a close */
    void (*ended)(struct exchange *exchange); /* The response has gone, or never will. Optional. */
};

struct exchange {
    struct client_connection *connection;
    const struct site *site;
    struct request request;
    uint32_t request_count;
    int64_t received_ns;
    bool is_busy; /* from a whole request until its response has gone */
    bool is_responding;
    bool is_last;

    TAILQ_ENTRY(exchange) downloads;
    bool awaits_download;
    size_t download_bytes;
};

void exchange_start(struct client_connection *connection, const struct site *site);

/* For a connection that goes on under another protocol. */
void exchange_free(void *state);

enum http_status {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_METHOD_NOT_ALLOWED = 405,
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_INTERNAL_ERROR = 500,
    HTTP_UNAVAILABLE = 503,
};

/* It may take the body's memory, and leave it empty. The caller frees it either way. */
void exchange_respond(struct exchange *exchange, enum http_status status, const char *type,
                      struct buffer *body);

static inline bool exchange_targets(const struct exchange *exchange, const char *target)
{
    return strcmp(exchange->request.target, target) == 0;
}

#endif
