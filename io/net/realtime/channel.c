#include "io/json/writer.h"
#include "io/net/connection/state.h"
#include "io/net/realtime/handshake.h"
#include "io/system.h"

#include <stdio.h>

enum {
    UPGRADE_SIZE_MAX = 8192,
    HELLO_SIZE_MAX = 1024,
    OPENING_SECONDS_MAX = 10,
    READ_BYTES_A_TURN = 256 << 10,
    OUTPUT_SIZE_MAX = 512 << 10,
};

void channel_open(struct connection *connection, struct channel *channel,
                  const struct channel_kind *kind, void *owner, const char *secret)
{
    *channel = (struct channel){
        .stage = CHANNEL_CONNECTING,
        .kind = kind,
        .connection = connection,
        .owner = owner,
        .heard_at_ns = connection->now_ns,
    };
    calls_next_id(&connection->calls, channel->id);
    memcpy(channel->secret, secret, SECRET_DIGITS);
    channel->is_broken = !transfer_connect(&connection->http, &channel->transfer);
    connection->is_stirred = true;
}

/* 0 if nothing has come, or the channel is broken. */
static size_t read_some(struct channel *channel, void *room, size_t size)
{
    size_t got = 0;
    CURLcode code = libcurl.easy_recv(channel->transfer.handle, room, size, &got);
    /* Only now is there none in TLS's buffer, where polling would not see it. */
    if (code == CURLE_AGAIN)
        channel->is_readable = false;
    else if (code != CURLE_OK || got == 0)
        channel->is_broken = true;
    return code == CURLE_OK ? got : 0;
}

static void flush(struct channel *channel)
{
    struct buffer *output = &channel->output;
    if (channel->framing && wslay_event_send(channel->framing) != 0) channel->is_broken = true;
    if (output->failed || output->size > OUTPUT_SIZE_MAX) channel->is_broken = true;
    while (!channel->is_broken && channel->written < output->size) {
        /* TLS wants a write that would have blocked repeated just as it was. */
        size_t size = channel->offered ? channel->offered : output->size - channel->written;
        size_t sent = 0;
        CURLcode code = libcurl.easy_send(channel->transfer.handle, output->data + channel->written,
                                          size, &sent);
        channel->offered = code == CURLE_AGAIN ? size : 0;
        if (code == CURLE_AGAIN) return;
        channel->is_broken = code != CURLE_OK;
        channel->written += sent;
    }
    memory_wipe(output->data, output->size);
    output->size = 0;
    channel->written = 0;
}

static ssize_t framing_read(wslay_event_context_ptr framing, uint8_t *room, size_t size, int flags,
                            void *state)
{
    (void)flags;
    struct channel *channel = state;
    if (size > channel->read_allowance) size = channel->read_allowance;
    size_t got = size > 0 && !channel->is_broken ? read_some(channel, room, size) : 0;
    channel->read_allowance -= got;
    if (got > 0) return (ssize_t)got;
    wslay_event_set_error(framing, WSLAY_ERR_WOULDBLOCK);
    return -1;
}

static ssize_t framing_write(wslay_event_context_ptr framing, const uint8_t *bytes, size_t size,
                             int flags, void *state)
{
    (void)flags;
    struct channel *channel = state;
    /* The buffer must not move under a write that is to be repeated. */
    if (channel->offered) {
        wslay_event_set_error(framing, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    put_bytes(&channel->output, bytes, size);
    return (ssize_t)size;
}

static int framing_mask(wslay_event_context_ptr framing, uint8_t *mask, size_t size, void *state)
{
    (void)framing;
    (void)state;
    random_bytes(mask, size);
    return 0;
}

static bool is_welcome(const struct channel *channel, struct span message)
{
    struct response_envelope envelope;
    playlog_error ignored;
    if (response_envelope_parse(message, &envelope, &ignored) != PLAYLOG_OK) return false;
    bool is_ours = envelope.code == CODE_OK && span_equal(envelope.id, span_of(channel->id));
    json_document_free(&envelope.document);
    return is_ours;
}

static void framing_message(wslay_event_context_ptr framing,
                            const struct wslay_event_on_msg_recv_arg *received, void *state)
{
    (void)framing;
    struct channel *channel = state;
    struct span message = {(const char *)received->msg, received->msg_length};
    bool is_binary = received->opcode == WSLAY_BINARY_FRAME;
    if (channel->is_broken) return;
    if (channel->stage == CHANNEL_WELCOMED) {
        channel->heard_at_ns = channel->connection->now_ns;
        channel->is_pinged = false;
    }
    if (wslay_is_ctrl_frame(received->opcode)) return;

    if (channel->stage == CHANNEL_WELCOMED) {
        channel->is_broken = is_binary != channel->kind->is_binary ||
                             !channel->kind->received(channel->connection, channel->owner, message);
    } else if (!is_binary && is_welcome(channel, message)) {
        channel->stage = CHANNEL_WELCOMED;
        channel->heard_at_ns = channel->connection->now_ns;
        channel->kind->welcomed(channel->connection, channel->owner);
    } else {
        channel->is_broken = true;
    }
}

static void queue(struct channel *channel, enum wslay_opcode opcode, struct span message)
{
    struct wslay_event_msg frame = {(uint8_t)opcode, (const uint8_t *)message.data, message.size};
    if (wslay_event_queue_msg(channel->framing, &frame) != 0) channel->is_broken = true;
}

void channel_send(struct channel *channel, struct span message)
{
    queue(channel, WSLAY_BINARY_FRAME, message);
}

static void ask_to_upgrade(struct channel *channel)
{
    const char *host = strstr(channel->connection->configuration.endpoint, "://") + strlen("://");
    char request[ENDPOINT_MAX + 256];
    (void)snprintf(request, sizeof request,
                   "GET %s HTTP/1.1\r\nHost: %.*s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                   "Sec-WebSocket-Key: " HANDSHAKE_KEY "\r\nSec-WebSocket-Version: 13\r\n\r\n",
                   channel->kind->route, (int)strcspn(host, "/"), host);
    put_bytes(&channel->output, request, strlen(request));
    channel->stage = CHANNEL_UPGRADING;
    CURLcode code =
        libcurl.easy_getinfo(channel->transfer.handle, CURLINFO_ACTIVESOCKET, &channel->socket);
    channel->is_broken = code != CURLE_OK || channel->socket == CURL_SOCKET_BAD;
}

static void say_hello(struct channel *channel)
{
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = framing_read,
        .send_callback = framing_write,
        .genmask_callback = framing_mask,
        .on_msg_recv_callback = framing_message,
    };
    struct buffer hello = {0};
    wslay_event_context_ptr framing = NULL;
    channel->is_broken = wslay_event_context_client_init(&framing, &callbacks, channel) != 0;
    if (channel->is_broken) return;
    channel->framing = framing;
    channel->stage = CHANNEL_GREETING;
    wslay_event_config_set_max_recv_msg_length(framing, channel->kind->message_size_max);

    buffer_reserve(&hello, HELLO_SIZE_MAX);
    struct json_writer json = json_writer_of(&hello, JSON_COMPACT);
    json_begin_object(&json);
    json_put_int(json_key(&json, "v"), 1);
    json_put_text(json_key(&json, "id"), channel->id);
    json_put_text(json_key(&json, "game"), channel->connection->configuration.game_id);
    json_put_text(json_key(&json, channel->kind->secret_name), channel->secret);
    json_end_object(&json);
    queue(channel, WSLAY_TEXT_FRAME, buffer_span(&hello));
    secret_buffer_free(&hello);
    memory_wipe(channel->secret, sizeof channel->secret);
}

/* The server says nothing more until it has the hello. */
static void read_upgrade(struct channel *channel)
{
    struct buffer *input = &channel->input;
    while (channel->is_readable && !channel->is_broken) {
        char piece[1024];
        size_t size = read_some(channel, piece, sizeof piece);
        put_bytes(input, piece, size);
        if (input->failed || input->size > UPGRADE_SIZE_MAX) channel->is_broken = true;
    }
    struct span answer = buffer_span(input);
    if (channel->is_broken || span_find(answer, span_of("\r\n\r\n")) == SIZE_MAX) return;
    if (handshake_is_accepted(answer))
        say_hello(channel);
    else
        channel->is_broken = true;
    buffer_free(input);
}

static void read_frames(struct channel *channel)
{
    /* A flood must leave time for the rest of the line. */
    channel->read_allowance = READ_BYTES_A_TURN;
    if (wslay_event_recv(channel->framing) != 0 || !wslay_event_get_read_enabled(channel->framing))
        channel->is_broken = true;
    if (channel->is_readable) channel->connection->wake_at_ns = channel->connection->now_ns;
}

static void watch_silence(struct channel *channel)
{
    struct connection *connection = channel->connection;
    bool is_welcomed = channel->stage == CHANNEL_WELCOMED;
    int64_t quiet_ns = channel->kind->quiet_seconds_max * SECOND_NS;
    int64_t patience_ns = is_welcomed ? 3 * quiet_ns : OPENING_SECONDS_MAX * SECOND_NS;
    if (connection_is_due(connection, channel->heard_at_ns + patience_ns))
        channel->is_broken = true;
    if (is_welcomed && !channel->is_pinged &&
        connection_is_due(connection, channel->heard_at_ns + quiet_ns)) {
        channel->is_pinged = true;
        queue(channel, WSLAY_PING, span_of(""));
    }
}

bool channel_tend(struct channel *channel)
{
    if (channel->stage == CHANNEL_CONNECTING && channel->transfer.end == TRANSFER_DONE)
        ask_to_upgrade(channel);
    else if (channel->stage == CHANNEL_CONNECTING && channel->transfer.end != TRANSFER_PENDING)
        channel->is_broken = true;
    else if (channel->stage == CHANNEL_UPGRADING)
        read_upgrade(channel);
    else if (channel->framing && channel->is_readable)
        read_frames(channel);

    watch_silence(channel);
    flush(channel);
    /* Once more for the frames that a blocked write held back. */
    if (channel->framing && !channel->offered && wslay_event_want_write(channel->framing))
        flush(channel);
    if (!channel->is_broken) return true;
    channel->connection->is_stirred = true;
    channel_close(channel);
    return false;
}

bool channel_is_backed_up(const struct channel *channel)
{
    return channel->offered > 0;
}

bool channel_prepare_wait(const struct channel *channel, struct curl_waitfd *wait)
{
    if (channel->stage < CHANNEL_UPGRADING) return false;
    *wait = (struct curl_waitfd){.fd = channel->socket, .events = CURL_WAIT_POLLIN};
    if (channel_is_backed_up(channel)) wait->events |= CURL_WAIT_POLLOUT;
    return true;
}

void channel_close(struct channel *channel)
{
    if (channel->stage == CHANNEL_CLOSED) return;
    if (channel->framing) {
        /* A close frame would overtake the messages that are queued. */
        flush(channel);
        wslay_event_queue_close(channel->framing, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
        flush(channel);
        wslay_event_context_free(channel->framing);
    }
    transfer_clear(&channel->connection->http, &channel->transfer);
    buffer_free(&channel->input);
    secret_buffer_free(&channel->output);
    memory_wipe(channel, sizeof *channel);
}
