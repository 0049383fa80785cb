/* Synthesized speech, and measures of what has become of it. */
#ifndef TESTS_VOICE_SOUND_H
#define TESTS_VOICE_SOUND_H

#include "engine/voice/codec.h"

enum {
    SOUND_FRAMES = 4 * FRAMES_A_SECOND,
    SOUND_SAMPLES = SOUND_FRAMES * FRAME_SAMPLES,
};

/* Four seconds. It is too large for a stack. */
struct sound {
    int16_t samples[SOUND_SAMPLES];
};

/* These are two sentences by eSpeak NG. Each ends in silence. */
const struct sound *sentence(void);
const struct sound *other_sentence(void);

struct fidelity {
    /* How well the rise and fall of each band is kept, which makes speech intelligible. At best 1.
     */
    double likeness;
    uint32_t dropouts; /* So many pieces of 10 ms are missing from the middle of words. */
    double energy;     /* of the copy, as a share of the speech's */
};

/* Compares speech with a copy, which may be up to 400 ms late. The delay may change. */
struct fidelity fidelity_of(const struct sound *spoken, const struct sound *heard);

static inline bool is_faithful(struct fidelity it)
{
    return it.likeness > 0.95 && it.dropouts <= 3 && it.energy > 0.6;
}

void expect_faithful(const struct sound *spoken, const struct sound *heard);

bool is_silent(const struct sound *sound);

#endif
