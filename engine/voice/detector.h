/* Tells speech from a room's steady noise, by how loud each frame is. */
#ifndef ENGINE_VOICE_DETECTOR_H
#define ENGINE_VOICE_DETECTOR_H

#include "engine/voice/codec.h"

/* A zeroed struct has heard nothing yet. */
struct speech_detector {
    float noise;       /* the level of the room */
    uint32_t hangover; /* So many more quiet frames count as speech, to keep the ends of words. */
};

/* Takes the next frame, and returns whether it is part of speech. */
bool speech_detect(struct speech_detector *detector, const int16_t samples[FRAME_SAMPLES]);

#endif
