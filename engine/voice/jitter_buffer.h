/*
 * Puts one talker's frames in order, and holds them just long enough to play without gaps. It has
 * no clock: each frame that is taken stands for 20 ms.
 *
 * A frame that comes late is played late, so the delay grows at once by as much as was needed. It
 * shrinks when frames have been to spare for two seconds.
 */
#ifndef ENGINE_VOICE_JITTER_BUFFER_H
#define ENGINE_VOICE_JITTER_BUFFER_H

#include "engine/voice/frame.h"

enum {
    JITTER_SLOTS = 32
};

/* A zeroed struct is an empty buffer. */
struct jitter_buffer {
    struct jitter_slot {
        struct speech speech;
        bool is_last;
    } slots[JITTER_SLOTS]; /* by sequence number */
    bool has_played;
    bool is_playing;
    uint16_t next;  /* This frame is the next to play. */
    uint32_t depth; /* The newest frame is the last of so many from `next` on. */

    uint32_t extra_delay; /* Speech starts so many frames later than it would at the least. */
    uint32_t waited;      /* It has waited for so many to start. */
    uint32_t concealed;   /* So many have been made up since the buffer ran dry. */
    uint32_t watched;     /* `least_depth` is that of so many frames. */
    uint32_t least_depth;
};

/* Adds a frame of speech, unless its turn has passed. The oldest give way to it. */
void jitter_buffer_put(struct jitter_buffer *buffer, const struct voice_frame *frame);

/* What to play for 20 ms. The last two members are for speech_decode. */
struct playout {
    bool is_audible;
    bool wants_previous;
    struct speech speech;
};

struct playout jitter_buffer_take(struct jitter_buffer *buffer);

#endif
