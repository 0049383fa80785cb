/* The frames that pass through a server's relay, each as one binary WebSocket message. */
#ifndef IO_NET_RELAY_FRAME_H
#define IO_NET_RELAY_FRAME_H

#include "events/util/bytes.h"

enum {
    RELAY_MACHINE_SIZE = 16,
    RELAY_HEADER_SIZE = 24,
    RELAY_PAYLOAD_MAX = 4096,
    RELAY_FRAME_MAX = RELAY_HEADER_SIZE + RELAY_PAYLOAD_MAX,
};

struct relay_frame {
    uint8_t machine[RELAY_MACHINE_SIZE]; /* to the server, the destination; from it, the source */
    struct span payload;
};

/* In the order in which they are looked for. */
enum relay_fault {
    RELAY_SOUND,
    RELAY_TRUNCATED,
    RELAY_TOO_LARGE,
    RELAY_MAGIC,
    RELAY_VERSION,
    RELAY_MESSAGE_TYPE,
    RELAY_RESERVED,
    RELAY_EMPTY_PAYLOAD,
    RELAY_MACHINE_ID,
};

/* The payload points into `message`. */
enum relay_fault relay_frame_decode(struct span message, struct relay_frame *frame);

/* The payload has 1 to RELAY_PAYLOAD_MAX bytes. Gives the part of `room` that it filled. */
struct span relay_frame_encode(const struct relay_frame *frame, char room[RELAY_FRAME_MAX]);

#endif
