#include "engine/voice/detector.h"

#include <math.h>

/* Levels are the root mean square of 16-bit samples. */
#define NOISE_AT_FIRST 300.0F
#define NOISE_MIN 30.0F
#define SPEECH_MIN 400.0F
#define SPEECH_OVER_NOISE 3.0F

/* The noise follows a quieter frame quickly, and a louder one so slowly that speech stays speech.
 */
#define NOISE_FALL 0.1F
#define NOISE_RISE 0.001F

enum {
    HANGOVER_FRAMES = 15
};

/* A cheap microphone's constant offset is no sound, so the mean is taken out. */
static float level_of(const int16_t samples[FRAME_SAMPLES])
{
    int64_t sum = 0;
    int64_t squares = 0;
    for (size_t i = 0; i < FRAME_SAMPLES; i++) {
        sum += samples[i];
        squares += (int64_t)samples[i] * samples[i];
    }
    return sqrtf((float)(squares * FRAME_SAMPLES - sum * sum)) / FRAME_SAMPLES;
}

bool speech_detect(struct speech_detector *detector, const int16_t samples[FRAME_SAMPLES])
{
    float level = level_of(samples);
    float noise = detector->noise > 0 ? detector->noise : NOISE_AT_FIRST;
    noise += (level - noise) * (level < noise ? NOISE_FALL : NOISE_RISE);
    detector->noise = noise > NOISE_MIN ? noise : NOISE_MIN;

    if (level > SPEECH_MIN && level > SPEECH_OVER_NOISE * detector->noise)
        detector->hangover = HANGOVER_FRAMES;
    else if (detector->hangover > 0)
        detector->hangover--;
    return detector->hangover > 0;
}
