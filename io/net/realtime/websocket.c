#include "io/net/connection/state.h"

#include <stdio.h>
#include <wslay/wslay.h>

enum {
    HANDSHAKE_SIZE_MAX = 8192,
    STATUS_DIGITS = 3,
    READ_ALLOWANCE = 256 << 10, /* A flood must leave time for the rest of the connection. */
    OUTPUT_SIZE_MAX = 512 << 10,
};

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

/* Returns the value that follows `opening`, which is a line break, a field's name and a colon. */
static struct span find_field(struct span head, struct span opening)
{
    for (size_t at = 0; at + opening.size <= head.size; at++) {
        if (!span_equal_ignoring_case((struct span){head.data + at, opening.size}, opening))
            continue;
        size_t start = at + opening.size;
        while (start < head.size && is_blank(head.data[start]))
            start++;
        size_t end = start;
        while (end < head.size && head.data[end] != '\r' && !is_blank(head.data[end]))
            end++;
        return (struct span){head.data + start, end - start};
    }
    return span_of("");
}

bool handshake_is_accepted(struct span head)
{
    return span_find(head, span_of("HTTP/1.1 101 ")) == 0 &&
           span_equal(find_field(head, span_of("\r\nSec-WebSocket-Accept:")),
                      span_of(HANDSHAKE_PROOF));
}

/* Returns how many bytes it has read, which is 0 if none has come or the stream has ended. */
static size_t read_some(struct realtime_channel *channel, void *bytes, size_t size)
{
    ptrdiff_t count = channel->connection->transport->read(&channel->stream, bytes, size);
    /* The stream stays readable until then, because polling does not see into TLS's buffer. */
    if (count == 0) channel->stream.is_readable = false;
    if (count < 0) channel->has_failed = true;
    return count > 0 ? (size_t)count : 0;
}

static void flush(struct realtime_channel *channel)
{
    struct websocket_client *socket = &channel->websocket;
    struct buffer *output = &socket->output;
    if (socket->wslay && wslay_event_send(socket->wslay) != 0) channel->has_failed = true;
    if (output->failed || output->size > OUTPUT_SIZE_MAX) channel->has_failed = true;
    while (!channel->has_failed && socket->written < output->size) {
        ptrdiff_t count = channel->connection->transport->write(
            &channel->stream, output->data + socket->written, output->size - socket->written);
        channel->is_backed_up = count == 0;
        if (channel->is_backed_up) return;
        channel->has_failed = count < 0;
        if (count > 0) socket->written += (size_t)count;
    }
    memory_wipe(output->data, output->size);
    output->size = 0;
    socket->written = 0;
}

static ssize_t on_read(wslay_event_context_ptr wslay, uint8_t *bytes, size_t size, int flags,
                       void *context)
{
    (void)flags;
    struct realtime_channel *channel = context;
    if (size > channel->websocket.read_allowance) size = channel->websocket.read_allowance;
    size_t count = size > 0 && !channel->has_failed ? read_some(channel, bytes, size) : 0;
    channel->websocket.read_allowance -= count;
    if (count > 0) return (ssize_t)count;
    wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
    return -1;
}

static ssize_t on_write(wslay_event_context_ptr wslay, const uint8_t *bytes, size_t size, int flags,
                        void *context)
{
    (void)flags;
    struct realtime_channel *channel = context;
    /* TLS wants a blocked write repeated exactly, so the buffer must not grow or move meanwhile. */
    if (channel->is_backed_up) {
        wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    put_bytes(&channel->websocket.output, bytes, size);
    return (ssize_t)size;
}

static int on_mask(wslay_event_context_ptr wslay, uint8_t *mask, size_t size, void *context)
{
    (void)wslay;
    (void)context;
    random_bytes(mask, size);
    return 0;
}

static void on_message(wslay_event_context_ptr wslay,
                       const struct wslay_event_on_msg_recv_arg *received, void *channel)
{
    (void)wslay;
    enum channel_message_kind kind = MESSAGE_PING;
    if (received->opcode == WSLAY_TEXT_FRAME) kind = MESSAGE_TEXT;
    if (received->opcode == WSLAY_BINARY_FRAME) kind = MESSAGE_BINARY;
    channel_receive(channel, kind,
                    (struct span){(const char *)received->msg, received->msg_length});
}

static void send_message(struct realtime_channel *channel, enum channel_message_kind kind,
                         struct span message)
{
    static const uint8_t opcodes[] = {[MESSAGE_TEXT] = WSLAY_TEXT_FRAME,
                                      [MESSAGE_BINARY] = WSLAY_BINARY_FRAME,
                                      [MESSAGE_PING] = WSLAY_PING};
    struct wslay_event_msg frame = {opcodes[kind], (const uint8_t *)message.data, message.size};
    if (wslay_event_queue_msg(channel->websocket.wslay, &frame) != 0) channel->has_failed = true;
}

static void send_handshake(struct realtime_channel *channel)
{
    const char *host = strstr(channel->connection->configuration.endpoint, "://") + strlen("://");
    char request[ENDPOINT_MAX + 256];
    (void)snprintf(request, sizeof request,
                   "GET %s HTTP/1.1\r\nHost: %.*s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                   "Sec-WebSocket-Key: " HANDSHAKE_KEY "\r\nSec-WebSocket-Version: 13\r\n\r\n",
                   channel->kind->path, (int)strcspn(host, "/"), host);
    put_bytes(&channel->websocket.output, request, strlen(request));
    channel->websocket.has_sent_handshake = true;
}

/* A server that is away or busy, behind a proxy, gives 5xx or 429. Those pass by themselves. */
static void report_refused_upgrade(struct connection *connection, struct span head)
{
    size_t start = strlen("HTTP/1.1 ");
    if (connection->has_reported_upgrade || head.size < start + STATUS_DIGITS) return;
    struct span status = {head.data + start, STATUS_DIGITS};
    if (!span_is_utf8(status) || status.data[0] == '5' || span_equal(status, span_of("429")))
        return;
    struct response *response = response_new(RESPONSE_NOT_UPGRADED, 0, 0);
    if (!response) return;
    error_format(&response->failure, PLAYLOG_NETWORK,
                 "online matches cannot work: a WebSocket request got HTTP status %.*s; a proxy in "
                 "front of %s must pass on the Upgrade and Connection headers",
                 SPAN_PRINT(status), connection->configuration.endpoint);
    connection->has_reported_upgrade = true;
    response_post(connection, response);
}

/* No frame can follow the response, because the server waits for the channel's hello. */
static void read_handshake(struct realtime_channel *channel)
{
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = on_read,
        .send_callback = on_write,
        .genmask_callback = on_mask,
        .on_msg_recv_callback = on_message,
    };
    struct buffer *input = &channel->websocket.input;
    while (channel->stream.is_readable && !channel->has_failed) {
        char piece[1024];
        size_t size = read_some(channel, piece, sizeof piece);
        put_bytes(input, piece, size);
        if (input->failed || input->size > HANDSHAKE_SIZE_MAX) channel->has_failed = true;
    }
    struct span head = buffer_span(input);
    if (span_find(head, span_of("\r\n\r\n")) == SIZE_MAX) return;
    bool is_accepted = handshake_is_accepted(head);
    if (!is_accepted) report_refused_upgrade(channel->connection, head);
    wslay_event_context_ptr wslay = NULL;
    channel->has_failed = channel->has_failed || !is_accepted ||
                          wslay_event_context_client_init(&wslay, &callbacks, channel) != 0;
    if (channel->has_failed) return;
    channel->websocket.wslay = wslay;
    wslay_event_config_set_max_recv_msg_length(wslay, channel->kind->message_size_max);
    channel_say_hello(channel);
}

static void service_socket(struct realtime_channel *channel)
{
    struct websocket_client *socket = &channel->websocket;
    if (!socket->has_sent_handshake) {
        send_handshake(channel);
    } else if (!socket->wslay) {
        read_handshake(channel);
    } else if (channel->stream.is_readable) {
        socket->read_allowance = READ_ALLOWANCE;
        if (wslay_event_recv(socket->wslay) != 0 || !wslay_event_get_read_enabled(socket->wslay))
            channel->has_failed = true;
        if (channel->stream.is_readable)
            channel->connection->wake_at_ns = channel->connection->now_ns;
    }
    flush(channel);
    /* A second flush sends the frames that a blocked write held back. */
    if (socket->wslay && !channel->is_backed_up && wslay_event_want_write(socket->wslay))
        flush(channel);
}

static void close_socket(struct realtime_channel *channel)
{
    struct websocket_client *socket = &channel->websocket;
    if (socket->wslay) {
        /* A close frame would overtake the messages that are queued. */
        flush(channel);
        wslay_event_queue_close(socket->wslay, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
        flush(channel);
        wslay_event_context_free(socket->wslay);
    }
    buffer_free(&socket->input);
    secret_buffer_free(&socket->output);
}

const struct framing websocket_framing = {service_socket, send_message, close_socket};
