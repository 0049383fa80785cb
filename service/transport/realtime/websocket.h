/* What the event channel and the relay share: the upgrade, the hello, pings, rates and closing. */
#ifndef SERVICE_TRANSPORT_REALTIME_WEBSOCKET_H
#define SERVICE_TRANSPORT_REALTIME_WEBSOCKET_H

#include "service/transport/connection.h"
#include "service/transport/realtime/hello.h"

#include <wslay/wslay.h>

enum {
    QUEUED_FRAMES_MAX = 64 /* with the one being written */
};

struct websocket;

struct endpoint {
    size_t size; /* of its state, which starts with a struct websocket */
    enum surface surface;
    const char *secret_key;
    enum server_request_kind hello_errand;
    size_t message_size_max;
    int backlog_bytes;
    bool sends_close_codes; /* If not, a refusal just drops the connection. */

    uint32_t (*hello_timeout_ms)(const struct http_server_limits *limits);
    /* The hello's errand or a later one is back, perhaps after the socket was left. */
    void (*answered)(struct websocket *socket, const struct server_request *errand);
    void (*recheck)(struct websocket *socket); /* It is time, and the desk may be asked. */
    void (*message)(struct websocket *socket, bool is_binary, struct span message);
    void (*drained)(struct websocket *socket); /* optional */
    void (*left)(struct websocket *socket);    /* once, as soon as it starts to close */
};

enum websocket_stage {
    WEBSOCKET_AWAITING_HELLO,
    WEBSOCKET_AWAITING_QUEUE,
    WEBSOCKET_WELCOMED,
    WEBSOCKET_LEFT,
};

struct websocket {
    struct client_connection *connection;
    const struct endpoint *endpoint;
    enum websocket_stage stage;
    struct hello hello;
    struct event *recheck;
    bool is_pinged;

    wslay_event_context_ptr framing;
    struct span unread; /* of the connection's input, while wslay reads */
    bool is_inside_frame;

    int64_t second_end_ns;
    uint64_t second_messages;
    uint64_t second_bytes;
};

/* True if it has taken the place of the connection's protocol. If not, that has been closed. */
bool websocket_start(struct client_connection *connection, const struct endpoint *endpoint,
                     struct span key);

/* Accepts the hello. `result` is a JSON object. */
void websocket_welcome(struct websocket *socket, const char *result, uint32_t recheck_ms);

/* A peer whose queue is full is closed. */
void websocket_send(struct websocket *socket, enum wslay_opcode opcode, struct span message);

void websocket_close(struct websocket *socket, enum wslay_status_code code);

/* Closes it and counts that, because a cap leaves no room for it. */
void websocket_turn_away(struct websocket *socket);

/* Whether a recheck's answer takes the right to stay away. A failing store proves no such thing. */
static inline bool is_revocation(const struct server_request *errand)
{
    return errand->code != CODE_OK && errand->code != CODE_INTERNAL_ERROR;
}

#endif
