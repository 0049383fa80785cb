/* What one machine's voice sends to another's. docs/voice.md has the format. */
#ifndef ENGINE_VOICE_FRAME_H
#define ENGINE_VOICE_FRAME_H

#include "engine/voice/codec.h"
#include "io/net/voice_link.h"

enum voice_frame_kind {
    FRAME_PRESENCE, /* The talker's microphone is on. It has none of the fields after `talkers`. */
    FRAME_SPEECH,
    FRAME_LAST_SPEECH, /* A pause follows. */
};

struct voice_frame {
    enum voice_frame_kind kind;
    uint32_t talkers; /* It has a bit for each ordinal that shares the microphone. */
    uint16_t sequence;
    uint32_t listeners; /* It has a bit for each ordinal that may hear it. */
    struct speech speech;
};

/* Returns the ordinal of the one who is said to be talking, out of several who may be: the lowest.
 */
static inline uint32_t first_talker(uint32_t talkers)
{
    return (uint32_t)__builtin_ctz(talkers);
}

/* Encodes a frame into `room`, and returns the bytes. */
struct span voice_frame_encode(const struct voice_frame *frame, char room[VOICE_FRAME_MAX]);

/* Returns false if the bytes are no frame. */
bool voice_frame_decode(struct span bytes, struct voice_frame *frame);

#endif
