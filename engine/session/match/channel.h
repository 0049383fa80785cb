/*
 * Messages between two machines, over datagrams that may be lost, doubled or late. It does no I/O
 * and has no clock.
 *
 * Reliable messages form one stream of bytes, each with its size before it. A datagram holds, as
 * varints and spans: how much of the other side's stream has been taken, an offset in this side's,
 * a piece from there, and any unreliable messages. The network keeps order, so a piece after a gap
 * is dropped, and a sender who hears nothing goes back to the last byte that was acknowledged.
 */
#ifndef ENGINE_SESSION_MATCH_CHANNEL_H
#define ENGINE_SESSION_MATCH_CHANNEL_H

#include "events/util/bytes.h"

enum {
    CHANNEL_DATAGRAM_MAX = 4096,
    CHANNEL_PIECE_MAX = 4000,
    CHANNEL_UNRELIABLE_MAX = CHANNEL_PIECE_MAX + 1 + VARINT_SIZE_MAX,
    CHANNEL_MESSAGE_MAX = (1 << 20) + 64,
    CHANNEL_WINDOW_MAX = 16,
};

/* A zeroed struct is a new channel. */
struct channel {
    struct buffer outgoing; /* the stream from `outgoing_start` on */
    uint64_t outgoing_start;
    uint64_t acknowledged;
    uint64_t sent;
    uint64_t furthest_sent;
    uint64_t flight_ends[CHANNEL_WINDOW_MAX]; /* of the pieces in flight */
    uint32_t in_flight;
    uint32_t timeouts; /* since the last progress */
    int64_t resends_ns;
    struct buffer unreliable;
    struct buffer datagram;
    bool has_piece; /* That datagram, the last one emitted, holds a piece of the stream. */

    struct buffer incoming;
    size_t incoming_read;
    uint64_t received;
    uint32_t unacknowledged_pieces;
    int64_t acknowledges_ns;
    /* An acknowledgement may wait this long for a datagram that is sent anyway. */
    int64_t acknowledgement_delay_ns;
};

void channel_free(struct channel *channel);

/* Counts the bytes that the other side has yet to acknowledge. */
size_t channel_backlog(const struct channel *channel);

/* These count the bytes of all the reliable messages that have been put, and popped. */
uint64_t channel_bytes_put(const struct channel *channel);
uint64_t channel_bytes_popped(const struct channel *channel);

/* Makes room for a message of this size. Returns false if memory ran out. */
bool channel_reserve(struct channel *channel, size_t size);

/* Queues a reliable message, made of `head` and then `body`. Returns false if memory ran out. */
bool channel_put(struct channel *channel, struct span head, struct span body);

/* Queues an unreliable message. It is dropped if it is too large, or too many are waiting. */
void channel_put_unreliable(struct channel *channel, struct span head, struct span body);

/* Returns the next datagram to send, or an empty span. `window` bounds those in flight. */
struct span channel_emit(struct channel *channel, int64_t now_ns, uint32_t window);

/* Returns when something must be sent again, or INT64_MAX if nothing is in flight. */
int64_t channel_deadline(const struct channel *channel);

/* Sends all that was in flight again at once, for when the connection is back. */
void channel_resume(struct channel *channel);

/* Takes in a datagram, and returns its unreliable messages, to be read with get_span. */
struct reader channel_take(struct channel *channel, int64_t now_ns, struct span datagram);

/* These show and remove the oldest whole reliable message. Unread ones hold the sender back. */
bool channel_peek(const struct channel *channel, struct span *message);
void channel_pop(struct channel *channel);

#endif
