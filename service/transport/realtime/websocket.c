#include "service/transport/realtime/websocket.h"

#include "io/system.h"
#include "service/transport/text.h"

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <sodium.h>
#include <stdlib.h>

static const struct http_server_limits *limits_of(const struct websocket *socket)
{
    return &socket->connection->server->limits;
}

static void leave(void *state)
{
    struct websocket *socket = state;
    if (socket->stage == WEBSOCKET_LEFT) return;
    socket->stage = WEBSOCKET_LEFT;
    event_del(socket->recheck);
    socket->endpoint->left(socket);
    client_connection_set_deadline(socket->connection, limits_of(socket)->close_ms);
}

/* Frames stay in wslay's queue until the last has gone, so they can be counted and overtaken. */
static ssize_t write_bytes(wslay_event_context_ptr framing, const uint8_t *bytes, size_t size,
                           int flags, void *state)
{
    struct websocket *socket = state;
    struct client_connection *connection = socket->connection;
    if (!socket->is_inside_frame && client_connection_has_output(connection)) {
        wslay_event_set_error(framing, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    put_bytes(&connection->output, bytes, size);
    socket->is_inside_frame = flags & WSLAY_MSG_MORE;
    if (!socket->is_inside_frame) client_connection_flush(connection);
    return (ssize_t)size;
}

static void send_queued(struct websocket *socket)
{
    if (wslay_event_send(socket->framing) != 0) client_connection_close(socket->connection);
    if (wslay_event_get_close_sent(socket->framing)) client_connection_finish(socket->connection);
}

void websocket_close(struct websocket *socket, enum wslay_status_code code)
{
    if (socket->stage == WEBSOCKET_LEFT) return;
    wslay_event_shutdown_read(socket->framing);
    if (!socket->endpoint->sends_close_codes ||
        wslay_event_queue_close(socket->framing, (uint16_t)code, NULL, 0) != 0) {
        client_connection_close(socket->connection);
        return;
    }
    leave(socket);
    send_queued(socket);
}

void websocket_refuse(struct websocket *socket)
{
    socket->connection->server->metrics.refused[socket->endpoint->surface]++;
    websocket_close(socket, WSLAY_CODE_POLICY_VIOLATION);
}

static size_t queued_frames(const struct websocket *socket)
{
    size_t being_written = client_connection_has_output(socket->connection) ? 1 : 0;
    return wslay_event_get_queued_msg_count(socket->framing) + being_written;
}

void websocket_send(struct websocket *socket, enum wslay_opcode opcode, struct span message)
{
    struct wslay_event_msg frame = {(uint8_t)opcode, (const uint8_t *)message.data, message.size};
    if (queued_frames(socket) >= PROTOCOL_RELAY_QUEUE_MAX)
        websocket_close(socket, WSLAY_CODE_POLICY_VIOLATION);
    else if (wslay_event_queue_msg(socket->framing, &frame) != 0)
        websocket_close(socket, WSLAY_CODE_INTERNAL_SERVER_ERROR);
    else
        send_queued(socket);
}

static void reset_idle_timer(struct websocket *socket)
{
    socket->is_pinged = false;
    client_connection_set_deadline(socket->connection, limits_of(socket)->idle_ms / 2);
}

static void expired(void *state)
{
    struct websocket *socket = state;
    if (socket->stage != WEBSOCKET_WELCOMED || socket->is_pinged) {
        client_connection_close(socket->connection);
        return;
    }
    socket->is_pinged = true;
    client_connection_set_deadline(socket->connection, limits_of(socket)->idle_ms / 2);
    websocket_send(socket, WSLAY_PING, span_of(""));
}

void websocket_submit_hello(struct websocket *socket)
{
    struct server_request *request =
        client_connection_submit(socket->connection, socket->endpoint->hello_request);
    memcpy(request->game, socket->hello.game, sizeof request->game);
    memcpy(request->secret, socket->hello.secret, sizeof request->secret);
}

static void take_hello(struct websocket *socket, bool is_binary, struct span message)
{
    enum hello_status status =
        is_binary ? HELLO_MALFORMED
                  : hello_read(message, socket->endpoint->secret_key, &socket->hello);
    if (status != HELLO_VALID) {
        websocket_close(socket, status == HELLO_MALFORMED ? WSLAY_CODE_PROTOCOL_ERROR
                                                          : WSLAY_CODE_POLICY_VIOLATION);
        return;
    }
    socket->stage = WEBSOCKET_AWAITING_QUEUE;
    websocket_submit_hello(socket);
    client_connection_pause(socket->connection);
    client_connection_set_deadline(socket->connection, limits_of(socket)->response_ms);
}

void websocket_welcome(struct websocket *socket, const char *result, uint32_t recheck_ms)
{
    socket->stage = WEBSOCKET_WELCOMED;
    client_connection_move_to(socket->connection, socket->endpoint->surface);
    wslay_event_config_set_max_recv_msg_length(socket->framing, socket->endpoint->message_size_max);

    struct timeval period = timeval_of_ms(recheck_ms);
    struct buffer welcome = {0};
    put_format(&welcome, "{\"v\":1,\"id\":\"%s\",\"error\":\"OK\",\"result\":%s}", socket->hello.id,
               result);
    if (welcome.failed || event_add(socket->recheck, &period) != 0) {
        websocket_close(socket, WSLAY_CODE_INTERNAL_SERVER_ERROR);
    } else {
        reset_idle_timer(socket);
        client_connection_resume(socket->connection);
        websocket_send(socket, WSLAY_TEXT_FRAME, buffer_span(&welcome));
    }
    buffer_free(&welcome);
}

/* Counts a message against this second's rates, and closes a peer that exceeds them. */
static bool charge(struct websocket *socket, size_t binary_bytes)
{
    int64_t now_ns = clock_steady_ns();
    if (now_ns >= socket->second_end_ns) {
        socket->second_end_ns = now_ns + SECOND_NS;
        socket->second_messages = 0;
        socket->second_bytes = 0;
    }
    socket->second_messages++;
    socket->second_bytes += binary_bytes;
    if (socket->second_messages > limits_of(socket)->socket_messages ||
        socket->second_bytes > limits_of(socket)->socket_bytes)
        websocket_close(socket, WSLAY_CODE_POLICY_VIOLATION);
    return socket->stage != WEBSOCKET_LEFT;
}

/* Empty fragments never add up to a message, so they would escape both rates. */
static void start_frame(wslay_event_context_ptr framing,
                        const struct wslay_event_on_frame_recv_start_arg *frame, void *state)
{
    (void)framing;
    if (!frame->fin && frame->payload_length == 0) charge(state, 0);
}

static void take_message(wslay_event_context_ptr framing,
                         const struct wslay_event_on_msg_recv_arg *received, void *state)
{
    (void)framing;
    struct websocket *socket = state;
    struct span message = {(const char *)received->msg, received->msg_length};
    bool is_binary = received->opcode == WSLAY_BINARY_FRAME;

    if (wslay_is_ctrl_frame(received->opcode)) {
        /* wslay has queued its reply, and a peer that never reads must not pile those up. */
        if (!charge(socket, 0)) return;
        send_queued(socket);
        if (queued_frames(socket) > PROTOCOL_RELAY_QUEUE_MAX)
            websocket_close(socket, WSLAY_CODE_POLICY_VIOLATION);
    } else if (socket->stage == WEBSOCKET_AWAITING_HELLO) {
        take_hello(socket, is_binary, message);
    } else if (charge(socket, is_binary ? message.size : 0)) {
        socket->endpoint->message(socket, is_binary, message);
    }
}

static bool takes_input(const struct websocket *socket)
{
    return socket->unread.size > 0 &&
           (socket->stage == WEBSOCKET_AWAITING_HELLO || socket->stage == WEBSOCKET_WELCOMED);
}

static ssize_t read_bytes(wslay_event_context_ptr framing, uint8_t *room, size_t room_size,
                          int flags, void *state)
{
    (void)flags;
    struct websocket *socket = state;
    if (!takes_input(socket)) {
        wslay_event_set_error(framing, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    size_t size = socket->unread.size < room_size ? socket->unread.size : room_size;
    /* wslay delivers all that it has read, and what follows the hello must wait for the welcome. */
    if (socket->stage == WEBSOCKET_AWAITING_HELLO) size = 1;
    memcpy(room, socket->unread.data, size);
    socket->unread = (struct span){socket->unread.data + size, socket->unread.size - size};
    return (ssize_t)size;
}

static void receive(void *state)
{
    struct websocket *socket = state;
    struct buffer *input = &socket->connection->input;
    if (socket->stage == WEBSOCKET_WELCOMED) reset_idle_timer(socket);

    socket->unread = buffer_span(input);
    while (takes_input(socket)) {
        int failure = wslay_event_recv(socket->framing);
        /* wslay stops reading once it has queued a close, for a fault or in reply to the peer's. */
        if (!wslay_event_get_read_enabled(socket->framing))
            leave(socket);
        else if (failure)
            client_connection_close(socket->connection);
    }
    if (socket->stage == WEBSOCKET_LEFT) socket->unread.size = 0;
    buffer_consume(input, input->size - socket->unread.size);
    send_queued(socket);
}

static void drained(void *state)
{
    struct websocket *socket = state;
    send_queued(socket);
    if (socket->stage == WEBSOCKET_WELCOMED && socket->endpoint->drained)
        socket->endpoint->drained(socket);
}

static void completed(void *state, struct server_request *request)
{
    struct websocket *socket = state;
    socket->endpoint->completed(socket, request);
}

static void recheck(evutil_socket_t none, short what, void *state)
{
    (void)none;
    (void)what;
    struct websocket *socket = state;
    if (!socket->connection->has_queued_request) socket->endpoint->recheck(socket);
}

static void stop(void *state)
{
    struct websocket *socket = state;
    websocket_close(socket, WSLAY_CODE_GOING_AWAY);
    client_connection_close(socket->connection);
}

static void free_websocket(void *state)
{
    struct websocket *socket = state;
    if (socket->recheck) event_free(socket->recheck);
    if (socket->framing) wslay_event_context_free(socket->framing);
    sodium_memzero(&socket->hello, sizeof socket->hello);
    free(socket);
}

static const struct connection_protocol websocket_protocol = {
    .receive = receive,
    .drained = drained,
    .expired = expired,
    .completed = completed,
    .stop = stop,
    .closed = leave,
    .free = free_websocket,
};

static struct websocket *new_websocket(struct client_connection *connection,
                                       const struct websocket_endpoint *endpoint)
{
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = read_bytes,
        .send_callback = write_bytes,
        .on_frame_recv_start_callback = start_frame,
        .on_msg_recv_callback = take_message,
    };
    struct websocket *socket = calloc(1, endpoint->size);
    if (!socket) return NULL;
    socket->connection = connection;
    socket->endpoint = endpoint;
    socket->recheck = event_new(connection->server->loop, -1, EV_PERSIST, recheck, socket);
    wslay_event_context_ptr framing = NULL;
    if (!socket->recheck || wslay_event_context_server_init(&framing, &callbacks, socket) != 0) {
        free_websocket(socket);
        return NULL;
    }
    socket->framing = framing;
    wslay_event_config_set_max_recv_msg_length(framing, PROTOCOL_HELLO_SIZE_MAX);
    return socket;
}

/* Appends the response that RFC 6455, section 4.2.2 asks for. */
static void put_acceptance(struct buffer *out, struct span key)
{
    struct buffer salted = {0};
    uint8_t digest[SHA_DIGEST_LENGTH] = {0};
    uint8_t proof[2 * SHA_DIGEST_LENGTH];
    put_format(&salted, "%.*s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", SPAN_PRINT(key));
    if (salted.failed || !SHA1((const uint8_t *)salted.data, salted.size, digest))
        out->failed = true;
    buffer_free(&salted);
    EVP_EncodeBlock(proof, digest, sizeof digest);
    put_format(out,
               "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
               "Sec-WebSocket-Accept: %s\r\n\r\n",
               (const char *)proof);
}

bool websocket_start(struct client_connection *connection,
                     const struct websocket_endpoint *endpoint, struct span key,
                     uint32_t hello_timeout_ms)
{
    bool has_sent_early =
        connection->input.size > 0 || socket_stream_has_read_ahead(&connection->stream);
    struct websocket *socket = has_sent_early ? NULL : new_websocket(connection, endpoint);
    if (!socket) {
        client_connection_close(connection);
        return false;
    }
    connection->protocol = &websocket_protocol;
    connection->state = socket;
    socket_stream_limit_backlog(&connection->stream, endpoint->backlog_bytes);
    client_connection_set_deadline(connection, hello_timeout_ms);
    client_connection_resume(connection);
    put_acceptance(&connection->output, key);
    client_connection_flush(connection);
    return true;
}
