/* The frames that pass through a server's relay, each as one binary WebSocket message. */
#ifndef IO_NET_RELAY_FRAME_H
#define IO_NET_RELAY_FRAME_H

#include "events/protocol.h"

enum {
    RELAY_HEADER_SIZE = 24,
    RELAY_FRAME_MAX = RELAY_HEADER_SIZE + PROTOCOL_DATAGRAM_SIZE_MAX,
    RELAY_MULTICAST_PAYLOAD_MAX = 256,
};

struct relay_frame {
    uint8_t machine[PROTOCOL_ID_SIZE]; /* to the server, the destination; from it, the source */
    struct span payload;
};

/* A message with several faults is reported to have the first of them in this list. */
enum relay_fault {
    RELAY_VALID,
    RELAY_TRUNCATED,
    RELAY_TOO_LARGE,
    RELAY_MAGIC,
    RELAY_VERSION,
    RELAY_MESSAGE_TYPE,
    RELAY_RESERVED,
    RELAY_EMPTY_PAYLOAD,
    RELAY_MACHINE_ID,
};

/* Checks the payload's size and the machine's id. */
enum relay_fault relay_frame_validate(const struct relay_frame *frame);

/* Decodes and validates a message. The frame's payload points into it. */
enum relay_fault relay_frame_decode(struct span message, struct relay_frame *frame);

/* Encodes a frame into `room`, which must hold the header and the payload, and returns the bytes.
 */
struct span relay_frame_encode(const struct relay_frame *frame, char *room);

/* Machines, each by its id. */
struct machine_list {
    uint32_t count;
    uint8_t ids[PROTOCOL_MATCH_GAMERS_MAX][PROTOCOL_ID_SIZE];
};

/* playlogd's own frame: one small datagram for several machines, which may lose it if they lag. */
struct relay_multicast {
    struct machine_list to;
    struct span payload;
};

/* Returns whether the message is a valid multicast. The payload then points into it. */
bool relay_multicast_decode(struct span message, struct relay_multicast *multicast);

/* Encodes one into `room`, and returns the bytes. */
struct span relay_multicast_encode(const struct relay_multicast *multicast,
                                   char room[RELAY_FRAME_MAX]);

/* Returns how many bytes it counts as against the relay's rate: those of all its copies. */
static inline size_t relay_multicast_weight(const struct relay_multicast *multicast)
{
    return multicast->to.count * (RELAY_HEADER_SIZE + multicast->payload.size);
}

#endif
