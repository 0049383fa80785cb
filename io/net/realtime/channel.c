#include "io/net/connection/state.h"

#define OPENING_NS_MAX (10 * SECOND_NS)

void channel_open(struct connection *connection, struct realtime_channel *channel,
                  const struct channel_kind *kind, void *owner, const char *secret)
{
    *channel = (struct realtime_channel){CHANNEL_OPENING, kind, connection, owner,
                                         .heard_at_ns = connection->now_ns};
    requests_next_id(&connection->requests, channel->id);
    memcpy(channel->secret, secret, PROTOCOL_SECRET_DIGITS);
    struct transfer_options options = {.kind = TRANSFER_STREAM};
    channel->has_failed =
        !connection->transport->start(connection->transport_state, &channel->stream, &options);
    connection->needs_service = true;
}

void channel_say_hello(struct realtime_channel *channel)
{
    const struct connection *connection = channel->connection;
    struct buffer hello = {0};
    buffer_reserve(&hello, PROTOCOL_HELLO_SIZE_MAX);
    struct json_writer json =
        request_envelope_begin(&hello, channel->id, connection->configuration.game_id);
    json_put_text(json_key(&json, channel->kind->secret_name), channel->secret);
    json_end_object(&json);
    connection->transport->framing->send(channel, MESSAGE_TEXT, buffer_span(&hello));
    secret_buffer_free(&hello);
    memory_wipe(channel->secret, sizeof channel->secret);
}

static bool is_welcome(const struct realtime_channel *channel, struct span message)
{
    struct response_envelope envelope;
    playlog_error ignored;
    if (response_envelope_parse(message, &envelope, &ignored) != PLAYLOG_OK) return false;
    bool is_ours = envelope.code == CODE_OK && span_equal(envelope.id, span_of(channel->id));
    json_document_free(&envelope.document);
    return is_ours;
}

void channel_receive(struct realtime_channel *channel, enum channel_message_kind kind,
                     struct span message)
{
    struct connection *connection = channel->connection;
    if (channel->has_failed || (kind == MESSAGE_PING && channel->stage != CHANNEL_WELCOMED)) return;
    channel->heard_at_ns = connection->now_ns;
    channel->has_pinged = false;
    if (kind == MESSAGE_PING) return;

    if (channel->stage == CHANNEL_WELCOMED) {
        channel->has_failed = kind != channel->kind->message_kind ||
                              !channel->kind->on_message(connection, channel->owner, message);
    } else if (kind == MESSAGE_TEXT && is_welcome(channel, message)) {
        channel->stage = CHANNEL_WELCOMED;
        channel->kind->on_welcome(connection, channel->owner);
    } else {
        channel->has_failed = true;
    }
}

/* Pings a quiet channel, and fails one that stays silent or takes too long to open. */
static void watch_silence(struct realtime_channel *channel)
{
    struct connection *connection = channel->connection;
    bool is_welcomed = channel->stage == CHANNEL_WELCOMED;
    int64_t quiet_ns = channel->kind->quiet_seconds_max * SECOND_NS;
    int64_t patience_ns = is_welcomed ? 3 * quiet_ns : OPENING_NS_MAX;
    if (connection_is_due(connection, channel->heard_at_ns + patience_ns))
        channel->has_failed = true;
    if (is_welcomed && !channel->has_pinged &&
        connection_is_due(connection, channel->heard_at_ns + quiet_ns)) {
        channel->has_pinged = true;
        connection->transport->framing->send(channel, MESSAGE_PING, span_of(""));
        connection->needs_service = true;
    }
}

bool channel_service(struct realtime_channel *channel)
{
    if (channel->stream.state == TRANSFER_DONE)
        channel->connection->transport->framing->service(channel);
    else if (channel->stream.state != TRANSFER_PENDING)
        channel->has_failed = true;
    watch_silence(channel);
    if (!channel->has_failed) return true;
    channel->connection->needs_service = true;
    channel_close(channel);
    return false;
}

void channel_close(struct realtime_channel *channel)
{
    if (channel->stage == CHANNEL_CLOSED) return;
    channel->connection->transport->framing->close(channel);
    transfer_clear(channel->connection, &channel->stream);
    memory_wipe(channel, sizeof *channel);
}
