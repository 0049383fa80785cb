/* What the event channel and the relay share: the upgrade, the hello, pings, rates and closing. */
#ifndef SERVICE_TRANSPORT_REALTIME_WEBSOCKET_H
#define SERVICE_TRANSPORT_REALTIME_WEBSOCKET_H

#include "service/transport/connection.h"
#include "service/transport/realtime/hello.h"

#include <wslay/wslay.h>

struct relay_datagram;
struct websocket;

struct websocket_endpoint {
    size_t size; /* Its state has this size, and starts with a struct websocket. */
    enum surface surface;
    const char *secret_key;
    enum server_request_kind hello_request;
    size_t message_size_max;
    int backlog_bytes;
    bool sends_close_codes; /* If not, a refusal just drops the connection. */

    /* The hello's request or a later one is finished, perhaps after the socket began to close. */
    void (*completed)(struct websocket *socket, const struct server_request *request);
    void (*recheck)(struct websocket *socket); /* It submits a request to check the credentials. */
    void (*message)(struct websocket *socket, bool is_binary, struct span message);
    void (*drained)(struct websocket *socket); /* It may be NULL. */
    void (*left)(struct websocket *socket);    /* It runs once, when the socket starts to close. */
};

enum websocket_stage {
    WEBSOCKET_AWAITING_HELLO,
    WEBSOCKET_AWAITING_QUEUE,
    WEBSOCKET_WELCOMED,
    WEBSOCKET_LEFT,
};

struct websocket {
    struct client_connection *connection;
    const struct websocket_endpoint *endpoint;
    enum websocket_stage stage;
    struct websocket_hello hello;
    struct event *recheck;
    bool is_pinged;

    wslay_event_context_ptr framing;
    struct span unread; /* wslay has yet to read this part of the connection's input. */
    bool is_inside_frame;

    int64_t second_end_ns;
    uint64_t second_messages;
    uint64_t second_bytes;
};

/* Upgrades the connection to a WebSocket. If it returns false, it has closed the connection. */
bool websocket_start(struct client_connection *connection,
                     const struct websocket_endpoint *endpoint, struct span key,
                     uint32_t hello_timeout_ms);

/* Submits the credentials of the hello to the request queue, to have them checked. */
void websocket_submit_hello(struct websocket *socket);

/* Accepts the hello. `result` is a JSON object. */
void websocket_welcome(struct websocket *socket, const char *result, uint32_t recheck_ms);

/* Sends a message, or closes a peer whose queue is full. */
void websocket_send(struct websocket *socket, enum wslay_opcode opcode, struct span message);

/* Starts to close the socket. Only some endpoints send the code. */
void websocket_close(struct websocket *socket, enum wslay_status_code code);

/* Closes a socket for which a cap leaves no room, and counts the refusal. */
void websocket_refuse(struct websocket *socket);

/* Returns whether a recheck found the credentials revoked. A failing store does not prove that. */
static inline bool is_revocation(const struct server_request *request)
{
    return request->code != CODE_OK && request->code != CODE_INTERNAL_ERROR;
}

extern const struct websocket_endpoint event_endpoint;
extern const struct websocket_endpoint relay_endpoint;

/* Sends a hint on every event channel of its account. */
void event_channels_hint(struct http_server *server, struct account_hint hint);

/* Hints at every topic on every event channel. */
void event_channels_hint_all(struct http_server *server);

/* Orders two of struct relay_address. */
int relay_compare_addresses(const void *a, const void *b);

/* Calls `visit` for each machine that is on the relay. */
void relay_visit_machines(const struct http_server *server,
                          void (*visit)(void *context, const struct relay_address *machine),
                          void *context);

/* Sends a datagram to its receiver. Returns false if that is not on this server's relay. */
bool relay_deliver(struct http_server *server, const struct relay_datagram *datagram);

#endif
