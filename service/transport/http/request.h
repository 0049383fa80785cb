/*
 * Reading HTTP/1.1 requests, strictly and with no I/O.
 *
 * libevent 2.1's evhttp cannot keep the protocol's rules. It answers a broken or oversized request
 * where the connection must just close, its timeouts start again with every byte, and it has no
 * hook that could refuse a connection by its address before the handshake.
 */
#ifndef SERVICE_TRANSPORT_HTTP_REQUEST_H
#define SERVICE_TRANSPORT_HTTP_REQUEST_H

#include "service/queue/request_queue.h"

enum {
    HEAD_SIZE_MAX = 8192,
    TARGET_SIZE_MAX = 128,
    WEBSOCKET_KEY_SIZE = 24,
};

enum method {
    METHOD_OTHER,
    METHOD_GET,
    METHOD_HEAD,
    METHOD_POST,
};

enum request_stage {
    REQUEST_AT_START,
    REQUEST_AT_HEADER,
    REQUEST_AT_BODY,
    REQUEST_AT_CHUNK_SIZE,
    REQUEST_AT_CHUNK,
    REQUEST_AT_CHUNK_END,
    REQUEST_AT_TRAILER,
    REQUEST_WHOLE,
    REQUEST_BROKEN, /* or too large */
};

/* Start from zero. It keeps only what some route needs. */
struct request {
    enum request_stage stage;
    uint32_t line_bytes; /* in the head so far, or since the last chunk */
    uint32_t bytes_due;  /* of the body or the chunk */
    bool has_length;
    bool is_chunked;

    enum method method;
    char target[TARGET_SIZE_MAX + 1]; /* cut short there, which no route's target is */
    bool is_version_1_0;
    bool asks_to_close;
    bool asks_to_keep_alive;
    bool awaits_continue;

    bool asks_to_upgrade;
    bool names_websocket;
    bool has_websocket_version;

    /* Each is empty if it is absent or too long. */
    char websocket_key[WEBSOCKET_KEY_SIZE + 1];
    char game[IDENT_SIZE_MAX + 1];
    char token[IDENT_SIZE_MAX + 1];

    struct buffer body;
};

/* Gives the number of bytes that it took. Offer the rest again, with more behind them. */
size_t request_read(struct request *request, struct span input);

/* Wipes it, and leaves it ready for the next. */
void request_clear(struct request *request);

#endif
