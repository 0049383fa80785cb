/*
 * Voice frames on their way through the relay. playlogd copies one frame to all its listeners. For
 * another server each listener needs a datagram of its own, and the relay takes only so many a
 * second, so the frames that wait for one machine share a datagram.
 */
#ifndef IO_NET_REALTIME_RELAY_VOICE_H
#define IO_NET_REALTIME_RELAY_VOICE_H

#include "io/net/relay_frame.h"
#include "io/net/voice_link.h"

enum {
    RELAY_VOICE_FRAMES_MAX = 32
};

/* A zeroed struct is an empty queue. */
struct relay_voice_queue {
    uint32_t first;
    uint32_t count;
    struct queued_voice {
        struct machine_list to; /* These have yet to get it. */
        size_t size;
        char bytes[VOICE_FRAME_MAX];
    } frames[RELAY_VOICE_FRAMES_MAX];
};

/* Adds a frame. If the queue is full, the oldest gives way. */
void relay_voice_put(struct relay_voice_queue *queue, const struct machine_list *to,
                     struct span frame);

struct relay_message {
    struct span bytes;
    size_t relayed; /* The relay counts it as so many bytes. */
};

/* Takes the next message for the relay from a queue that is not empty, and encodes it into `room`.
 */
struct relay_message relay_voice_take(struct relay_voice_queue *queue, bool can_multicast,
                                      char room[RELAY_FRAME_MAX]);

/* If the datagram is one of voice, passes its frames to the link, if any, and returns true. */
bool relay_voice_deliver(struct voice_link *link, const struct relay_frame *datagram);

#endif
