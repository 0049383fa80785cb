#include "io/net/relay_frame.h"

#include <assert.h>

enum {
    VERSION_AT = 3,
    TYPE_AT = 4,
    RESERVED_AT = 5,
    MACHINE_AT = 8,
};

/* Every frame starts with the magic, version 1, the type of a datagram, and reserved zeros. */
static const char preamble[MACHINE_AT] = {'C', 'N', 'R', 1, 1, 0, 0, 0};

static bool matches_preamble(struct span message, size_t from, size_t to)
{
    return memcmp(message.data + from, preamble + from, to - from) == 0;
}

enum relay_fault relay_frame_validate(const struct relay_frame *frame)
{
    static const uint8_t nobody[PROTOCOL_ID_SIZE];
    if (frame->payload.size > PROTOCOL_DATAGRAM_SIZE_MAX) return RELAY_TOO_LARGE;
    if (frame->payload.size == 0) return RELAY_EMPTY_PAYLOAD;
    return memcmp(frame->machine, nobody, sizeof nobody) == 0 ? RELAY_MACHINE_ID : RELAY_VALID;
}

enum relay_fault relay_frame_decode(struct span message, struct relay_frame *frame)
{
    if (message.size < RELAY_HEADER_SIZE) return RELAY_TRUNCATED;
    if (message.size > RELAY_FRAME_MAX) return RELAY_TOO_LARGE;
    if (!matches_preamble(message, 0, VERSION_AT)) return RELAY_MAGIC;
    if (!matches_preamble(message, VERSION_AT, TYPE_AT)) return RELAY_VERSION;
    if (!matches_preamble(message, TYPE_AT, RESERVED_AT)) return RELAY_MESSAGE_TYPE;
    if (!matches_preamble(message, RESERVED_AT, MACHINE_AT)) return RELAY_RESERVED;

    memcpy(frame->machine, message.data + MACHINE_AT, PROTOCOL_ID_SIZE);
    frame->payload =
        (struct span){message.data + RELAY_HEADER_SIZE, message.size - RELAY_HEADER_SIZE};
    return relay_frame_validate(frame);
}

struct span relay_frame_encode(const struct relay_frame *frame, char *room)
{
    assert(frame->payload.size > 0 && frame->payload.size <= PROTOCOL_DATAGRAM_SIZE_MAX);

    memcpy(room, preamble, sizeof preamble);
    memcpy(room + MACHINE_AT, frame->machine, PROTOCOL_ID_SIZE);
    memcpy(room + RELAY_HEADER_SIZE, frame->payload.data, frame->payload.size);
    return (struct span){room, RELAY_HEADER_SIZE + frame->payload.size};
}

/* The type is far from those that the protocol may come to use. The count of machines follows it.
 */
static const char multicast_preamble[RESERVED_AT] = {'C', 'N', 'R', 1, 'M'};

bool relay_multicast_decode(struct span message, struct relay_multicast *multicast)
{
    struct reader in = reader_of(message);
    struct machine_list *to = &multicast->to;
    if (!span_equal(get_bytes(&in, RESERVED_AT), (struct span){multicast_preamble, RESERVED_AT}))
        return false;
    to->count = (uint32_t)get_fixed(&in, 1);
    if (to->count == 0 || to->count > COUNT_OF(to->ids)) return false;
    get_copy(&in, to->ids, to->count * sizeof to->ids[0]);
    if (in.failed || in.left == 0 || in.left > RELAY_MULTICAST_PAYLOAD_MAX) return false;
    multicast->payload = reader_rest(&in);
    return true;
}

struct span relay_multicast_encode(const struct relay_multicast *multicast,
                                   char room[RELAY_FRAME_MAX])
{
    assert(multicast->payload.size > 0 && multicast->payload.size <= RELAY_MULTICAST_PAYLOAD_MAX);

    struct buffer out = buffer_over(room, RELAY_FRAME_MAX);
    put_bytes(&out, multicast_preamble, RESERVED_AT);
    put_byte(&out, (uint8_t)multicast->to.count);
    put_bytes(&out, multicast->to.ids, multicast->to.count * sizeof multicast->to.ids[0]);
    put_bytes(&out, multicast->payload.data, multicast->payload.size);
    return buffer_span(&out);
}
