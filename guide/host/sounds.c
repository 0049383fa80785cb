#include "guide/host/sounds.h"

#include <math.h>
#include <stdlib.h>

#define FULL_TURN 6.2831853F

enum {
    SAMPLES_PER_MS = PLAYLOG_SAMPLE_RATE / 1000,
    ATTACK_SAMPLES = 3 * SAMPLES_PER_MS,
};

/* Notes of D major, in semitones from the A of 440 Hz, struck one after another like a marimba's.
 */
static const struct tune {
    uint32_t note_count;
    int8_t notes[4];
    uint32_t step_ms;
    uint32_t ring_ms;
    float loudness;
} tunes[CUE_COUNT] = {
    [CUE_MOVE] = {1, {12}, 0, 45, 0.10F},
    [CUE_TYPE] = {1, {17}, 0, 35, 0.10F},
    [CUE_ACCEPT] = {2, {12, 17}, 45, 120, 0.14F},
    [CUE_BACK] = {2, {9, 5}, 45, 110, 0.12F},
    [CUE_REFUSE] = {2, {-10, -10}, 80, 70, 0.18F},
    [CUE_OPEN] = {3, {0, 5, 12}, 50, 240, 0.13F},
    [CUE_CLOSE] = {3, {12, 5, 0}, 45, 180, 0.11F},
    [CUE_NOTICE] = {2, {9, 12}, 90, 320, 0.13F},
    [CUE_UNLOCK] = {4, {5, 9, 12, 17}, 75, 650, 0.16F},
};

static uint32_t length_of(const struct tune *tune)
{
    return ((tune->note_count - 1) * tune->step_ms + tune->ring_ms) * SAMPLES_PER_MS;
}

static void add_note(int16_t *samples, const struct tune *tune, int8_t note)
{
    uint32_t count = tune->ring_ms * SAMPLES_PER_MS;
    float turn = FULL_TURN * 440 * exp2f((float)note / 12) / PLAYLOG_SAMPLE_RATE;
    for (uint32_t i = 0; i < count; i++) {
        float left = 1 - (float)i / (float)count;
        float fade = left * left * left;
        float envelope = fade * fminf((float)i / ATTACK_SAMPLES, 1);
        float wave = sinf(turn * (float)i) + 0.25F * fade * sinf(4 * turn * (float)i);
        samples[i] = (int16_t)(samples[i] + lrintf(INT16_MAX * tune->loudness * envelope * wave));
    }
}

static int16_t *synthesize(const struct tune *tune)
{
    int16_t *samples = calloc(length_of(tune), sizeof *samples);
    for (uint32_t i = 0; samples && i < tune->note_count; i++)
        add_note(samples + i * tune->step_ms * SAMPLES_PER_MS, tune, tune->notes[i]);
    return samples;
}

bool sounds_next(struct sounds *sounds, playlog_sound *sound)
{
    while (sounds->due) {
        enum cue cue = (enum cue)__builtin_ctz(sounds->due);
        sounds->due &= sounds->due - 1;
        if (!sounds->samples[cue]) sounds->samples[cue] = synthesize(&tunes[cue]);
        *sound = (playlog_sound){sounds->samples[cue], length_of(&tunes[cue])};
        if (sound->samples) return true;
    }
    return false;
}

void sounds_free(struct sounds *sounds)
{
    for (enum cue cue = 0; cue < CUE_COUNT; cue++)
        free(sounds->samples[cue]);
}
