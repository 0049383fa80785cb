/* Turns 20 ms of speech into a few dozen bytes, and back. opus.c or no_codec.c defines this. */
#ifndef ENGINE_VOICE_CODEC_H
#define ENGINE_VOICE_CODEC_H

#include "events/util/bytes.h"

#include <playlog/guide.h>

enum {
    FRAMES_A_SECOND = 50,
    FRAME_SAMPLES = PLAYLOG_SAMPLE_RATE / FRAMES_A_SECOND,
    SPEECH_SIZE_MAX = 117,
};

/* One frame, encoded. It is empty if there is none. */
struct speech {
    uint8_t size;
    uint8_t bytes[SPEECH_SIZE_MAX];
};

struct speech_encoder;
struct speech_decoder;

/* Returns whether this build has a codec. */
bool codec_is_built(void);

/* These return NULL if memory ran out. free() releases what they return. */
struct speech_encoder *speech_encoder_new(void);
struct speech_decoder *speech_decoder_new(void);

/* Encodes a frame, together with a coarser copy of the one before. */
struct speech speech_encode(struct speech_encoder *encoder, const int16_t samples[FRAME_SAMPLES]);

/*
 * Decodes a frame, or with `wants_previous` its copy of the one before. If the speech is empty or
 * makes no sense, it continues the sound so far, and fades that out.
 */
void speech_decode(struct speech_decoder *decoder, const struct speech *speech, bool wants_previous,
                   int16_t samples[FRAME_SAMPLES]);

#endif
