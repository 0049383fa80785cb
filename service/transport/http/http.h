/* HTTP on one connection: a request, its response, and only then the next. */
#ifndef SERVICE_TRANSPORT_HTTP_HTTP_H
#define SERVICE_TRANSPORT_HTTP_HTTP_H

#include "service/transport/connection.h"
#include "service/transport/http/request.h"

#define JSON_TYPE "application/json"

/* These are the routes of one port. */
struct http_routes {
    /* It responds, submits a request, or hands the connection to another protocol. */
    void (*route)(struct http_connection *http);
    void (*completed)(struct http_connection *http,
                      struct server_request *request); /* It runs even after a close. */
    void (*ended)(
        struct http_connection *http); /* If set, it runs once the response has gone or failed. */
};

struct http_connection {
    struct client_connection *connection;
    const struct http_routes *routes;
    struct http_request request;
    uint32_t request_count;
    int64_t received_ns;
    bool is_busy; /* It is set from a complete request until its response has gone. */
    bool is_responding;
    bool is_last;

    TAILQ_ENTRY(http_connection) downloads;
    bool awaits_download;
    size_t download_bytes;
    uint32_t download_account;
};

/* Makes a new connection speak HTTP. */
void http_start(struct client_connection *connection, const struct http_routes *routes);

/* Frees the HTTP state. A route calls it for a connection that goes on under another protocol. */
void http_free(void *state);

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

/* Sends the response. It may take the body's memory; the caller frees the body either way. */
void http_respond(struct http_connection *http, enum http_status status, const char *type,
                  struct buffer *body);

/* Returns whether the request is for exactly this path. */
static inline bool http_targets(const struct http_connection *http, const char *target)
{
    return strcmp(http->request.target, target) == 0;
}

/* These are the routes of the games' port, and of the port for health checks and metrics. */
extern const struct http_routes control_routes;
extern const struct http_routes diagnostics_routes;

/* Returns whether the request is for the file route, which the next three functions serve. */
bool is_download(const struct http_request *request);

/* Submits the request for the file, now or when there is room. */
void download_start(struct http_connection *http);

/* Takes the finished request. CODE_OK means that the file may be sent. */
enum wire_code download_accept(struct http_connection *http, const struct server_request *request);

/* Releases the connection's place in the queue and its share of the budget. */
void download_end(struct http_connection *http);

#endif
