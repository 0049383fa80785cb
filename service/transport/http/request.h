/*
 * Reading HTTP/1.1 requests, strictly and with no I/O.
 *
 * libevent 2.1's evhttp cannot keep the protocol's rules. It answers a broken or oversized request
 * where the connection must just close, its timeouts start again with every byte, and it has no
 * hook that could refuse a connection by its address before the handshake.
 */
#ifndef SERVICE_TRANSPORT_HTTP_REQUEST_H
#define SERVICE_TRANSPORT_HTTP_REQUEST_H

#include "events/protocol.h"

enum {
    HEAD_SIZE_MAX = 8192,
    TARGET_SIZE_MAX = 128,
    WEBSOCKET_KEY_SIZE = 24,
};

enum http_method {
    METHOD_OTHER,
    METHOD_GET,
    METHOD_HEAD,
    METHOD_POST,
};

/* The order matters: reading goes on until the stage is HTTP_COMPLETE or later. */
enum http_stage {
    HTTP_AT_START,
    HTTP_AT_HEADER,
    HTTP_AT_BODY,
    HTTP_AT_CHUNK_SIZE,
    HTTP_AT_CHUNK,
    HTTP_AT_CHUNK_END,
    HTTP_AT_TRAILER,
    HTTP_COMPLETE,
    HTTP_MALFORMED, /* A request that is too large ends here too. */
};

/* Start from zero. The parser keeps only what some route needs. */
struct http_request {
    enum http_stage stage;
    uint32_t line_bytes; /* The lines of the head, or those since the last chunk, took these. */
    uint32_t bytes_due;  /* The body or the chunk still lacks these. */
    bool has_length;
    bool is_chunked;

    enum http_method method;
    char target[TARGET_SIZE_MAX + 1]; /* A longer one is cut short, and then matches no route. */
    bool is_version_1_0;
    bool asks_to_close;
    bool asks_to_keep_alive;
    bool awaits_continue;

    bool asks_to_upgrade;
    bool names_websocket;
    bool has_websocket_version;

    /* Each is empty if it is absent or too long. */
    char websocket_key[WEBSOCKET_KEY_SIZE + 1];
    char game[PROTOCOL_IDENTIFIER_SIZE_MAX + 1];
    char token[PROTOCOL_IDENTIFIER_SIZE_MAX + 1];

    struct buffer forwarded_for; /* It has every such header's value, each after a comma. */
    struct buffer body;
};

/* Parses input, and returns how many bytes it took. Offer the rest again when more has arrived. */
size_t http_request_read(struct http_request *request, struct span input);

/* Wipes the request, and leaves it ready for the next. */
void http_request_clear(struct http_request *request);

#endif
