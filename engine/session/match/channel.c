#include "engine/session/match/channel.h"

enum {
    RESEND_NS = 250000000,
    DOUBLINGS_MAX = 3,
    UNACKNOWLEDGED_PIECES_MAX = CHANNEL_WINDOW_MAX / 4,
    DATAGRAM_HEAD_MAX = 3 * VARINT_SIZE_MAX,
    UNRELIABLE_BYTES_MAX = 4 * CHANNEL_PIECE_MAX,
    UNREAD_BYTES_MAX = CHANNEL_MESSAGE_MAX + VARINT_SIZE_MAX,
};

void channel_free(struct channel *channel)
{
    buffer_free(&channel->outgoing);
    buffer_free(&channel->unreliable);
    buffer_free(&channel->datagram);
    buffer_free(&channel->incoming);
    *channel = (struct channel){0};
}

uint64_t channel_bytes_put(const struct channel *channel)
{
    return channel->outgoing_start + channel->outgoing.size;
}

uint64_t channel_bytes_popped(const struct channel *channel)
{
    return channel->received - (channel->incoming.size - channel->incoming_read);
}

size_t channel_backlog(const struct channel *channel)
{
    return (size_t)(channel_bytes_put(channel) - channel->acknowledged);
}

static bool reserve(struct buffer *buffer, size_t size)
{
    bool has_room = buffer_reserve(buffer, size + VARINT_SIZE_MAX);
    buffer->failed = false;
    return has_room;
}

static bool put_message(struct buffer *buffer, struct span head, struct span body)
{
    if (!reserve(buffer, head.size + body.size)) return false;
    put_varint(buffer, head.size + body.size);
    put_bytes(buffer, head.data, head.size);
    put_bytes(buffer, body.data, body.size);
    return true;
}

static void drop_front(struct buffer *buffer, size_t size)
{
    if (size == 0) return;
    memmove(buffer->data, buffer->data + size, buffer->size - size);
    buffer->size -= size;
}

bool channel_reserve(struct channel *channel, size_t size)
{
    return reserve(&channel->outgoing, size);
}

bool channel_put(struct channel *channel, struct span head, struct span body)
{
    return put_message(&channel->outgoing, head, body);
}

void channel_put_unreliable(struct channel *channel, struct span head, struct span body)
{
    size_t size = head.size + body.size;
    if (size <= CHANNEL_UNRELIABLE_MAX && channel->unreliable.size + size <= UNRELIABLE_BYTES_MAX)
        put_message(&channel->unreliable, head, body);
}

static void go_back(struct channel *channel)
{
    channel->sent = channel->acknowledged;
    channel->in_flight = 0;
}

void channel_resume(struct channel *channel)
{
    go_back(channel);
    channel->timeouts = 0;
}

int64_t channel_deadline(const struct channel *channel)
{
    return channel->in_flight > 0 ? channel->resends_ns : INT64_MAX;
}

static struct span next_piece(struct channel *channel, int64_t now_ns, uint32_t window)
{
    if (now_ns >= channel_deadline(channel)) {
        go_back(channel);
        if (channel->timeouts < DOUBLINGS_MAX) channel->timeouts++;
    }
    /* A silent peer may be stalled, so its queue at the relay must not be filled. */
    if (channel->timeouts > 1) window = 1;
    uint64_t left = channel_bytes_put(channel) - channel->sent;
    if (left == 0 || channel->in_flight >= window || channel->in_flight == CHANNEL_WINDOW_MAX)
        return (struct span){0};

    struct span piece = {channel->outgoing.data + (channel->sent - channel->outgoing_start),
                         left < CHANNEL_PIECE_MAX ? (size_t)left : CHANNEL_PIECE_MAX};
    /* No unreliable message may come after a reliable one that was put later. */
    if (DATAGRAM_HEAD_MAX + piece.size + channel->unreliable.size > CHANNEL_DATAGRAM_MAX)
        return (struct span){0};
    if (channel->in_flight == 0)
        channel->resends_ns = now_ns + ((int64_t)RESEND_NS << channel->timeouts);
    channel->sent += piece.size;
    channel->flight_ends[channel->in_flight++] = channel->sent;
    if (channel->sent > channel->furthest_sent) channel->furthest_sent = channel->sent;
    return piece;
}

static void move_unreliable(struct channel *channel, struct buffer *out)
{
    size_t room = CHANNEL_DATAGRAM_MAX - out->size;
    size_t fitting = 0;
    for (struct reader unreliable = reader_of(buffer_span(&channel->unreliable));
         unreliable.left > 0;) {
        get_span(&unreliable);
        if (channel->unreliable.size - unreliable.left > room) break;
        fitting = channel->unreliable.size - unreliable.left;
    }
    put_bytes(out, channel->unreliable.data, fitting);
    drop_front(&channel->unreliable, fitting);
}

struct span channel_emit(struct channel *channel, int64_t now_ns, uint32_t window)
{
    struct buffer *out = &channel->datagram;
    buffer_rewind(out, 0);
    if (!reserve(out, CHANNEL_DATAGRAM_MAX)) return (struct span){0};
    struct span piece = next_piece(channel, now_ns, window);
    bool acknowledges = channel->unacknowledged_pieces > 0 && now_ns >= channel->acknowledges_ns;
    if (piece.size == 0 && channel->unreliable.size == 0 && !acknowledges) return (struct span){0};
    put_varint(out, channel->received);
    put_varint(out, channel->sent - piece.size);
    put_span(out, piece);
    move_unreliable(channel, out);
    channel->unacknowledged_pieces = 0;
    channel->has_piece = piece.size > 0;
    return buffer_span(out);
}

static void take_acknowledgement(struct channel *channel, int64_t now_ns, uint64_t through)
{
    if (through <= channel->acknowledged || through > channel->furthest_sent) return;
    channel->acknowledged = through;
    if (channel->sent < through) channel->sent = through;
    channel->timeouts = 0;
    channel->resends_ns = now_ns + RESEND_NS;

    uint32_t kept = 0;
    for (uint32_t i = 0; i < channel->in_flight; i++) {
        if (channel->flight_ends[i] > through)
            channel->flight_ends[kept++] = channel->flight_ends[i];
    }
    channel->in_flight = kept;

    size_t done = (size_t)(through - channel->outgoing_start);
    if (done < channel->outgoing.size - done) return; /* Moving the rest does not pay yet. */
    drop_front(&channel->outgoing, done);
    channel->outgoing_start = through;
}

static void owe_acknowledgement(struct channel *channel, int64_t now_ns)
{
    if (channel->unacknowledged_pieces == 0)
        channel->acknowledges_ns = now_ns + channel->acknowledgement_delay_ns;
    if (channel->unacknowledged_pieces < UNACKNOWLEDGED_PIECES_MAX)
        channel->unacknowledged_pieces++;
    if (channel->unacknowledged_pieces == UNACKNOWLEDGED_PIECES_MAX) channel->acknowledges_ns = 0;
}

static void take_piece(struct channel *channel, uint64_t offset, struct span piece)
{
    if (offset > channel->received || channel->received - offset >= piece.size) return;
    drop_front(&channel->incoming, channel->incoming_read);
    channel->incoming_read = 0;
    size_t known = (size_t)(channel->received - offset);
    if (channel->incoming.size >= UNREAD_BYTES_MAX || !reserve(&channel->incoming, piece.size))
        return;
    put_bytes(&channel->incoming, piece.data + known, piece.size - known);
    channel->received += piece.size - known;
}

struct reader channel_take(struct channel *channel, int64_t now_ns, struct span datagram)
{
    struct reader reader = reader_of(datagram);
    uint64_t through = get_varint(&reader);
    uint64_t offset = get_varint(&reader);
    struct span piece = get_span(&reader);
    if (reader.failed) return reader;
    take_acknowledgement(channel, now_ns, through);
    if (piece.size == 0) return reader;
    owe_acknowledgement(channel, now_ns);
    take_piece(channel, offset, piece);
    return reader;
}

static struct reader unread(const struct channel *channel)
{
    struct reader reader = reader_of(buffer_span(&channel->incoming));
    get_bytes(&reader, channel->incoming_read);
    return reader;
}

bool channel_peek(const struct channel *channel, struct span *message)
{
    struct reader reader = unread(channel);
    *message = get_span(&reader);
    return !reader.failed;
}

void channel_pop(struct channel *channel)
{
    struct reader reader = unread(channel);
    get_span(&reader);
    channel->incoming_read = channel->incoming.size - reader.left;
}
