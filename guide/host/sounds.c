/* The Guide's sounds. Each is made of a few notes when it is first needed. */
#include "guide/host/host.h"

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
} tunes[SOUND_COUNT] = {
    [SOUND_MOVE] = {1, {12}, 0, 45, 0.10F},
    [SOUND_TYPE] = {1, {17}, 0, 35, 0.10F},
    [SOUND_ACCEPT] = {2, {12, 17}, 45, 120, 0.14F},
    [SOUND_BACK] = {2, {9, 5}, 45, 110, 0.12F},
    [SOUND_REFUSE] = {2, {-10, -10}, 80, 70, 0.18F},
    [SOUND_OPEN] = {3, {0, 5, 12}, 50, 240, 0.13F},
    [SOUND_CLOSE] = {3, {12, 5, 0}, 45, 180, 0.11F},
    [SOUND_NOTICE] = {2, {9, 12}, 90, 320, 0.13F},
    [SOUND_UNLOCK] = {4, {5, 9, 12, 17}, 75, 650, 0.16F},
};

static uint32_t length_of(const struct tune *tune)
{
    return ((tune->note_count - 1) * tune->step_ms + tune->ring_ms) * SAMPLES_PER_MS;
}

static void add_note(int16_t *samples, const struct tune *tune, int8_t note)
{
    uint32_t count = tune->ring_ms * SAMPLES_PER_MS;
    float step = FULL_TURN * 440 * exp2f((float)note / 12) / PLAYLOG_SAMPLE_RATE;
    for (uint32_t i = 0; i < count; i++) {
        float left = 1 - (float)i / (float)count;
        float fade = left * left * left;
        float envelope = fade * fminf((float)i / ATTACK_SAMPLES, 1);
        float wave = sinf(step * (float)i) + 0.25F * fade * sinf(4 * step * (float)i);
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

bool playlog_guide_next_sound(playlog_client *client, playlog_sound *sound)
{
    if (!client || !sound || !client->host) return false;
    struct sounds *sounds = &client->host->sounds;
    while (sounds->due) {
        enum sound_id id = (enum sound_id)__builtin_ctz(sounds->due);
        sounds->due &= sounds->due - 1;
        if (!sounds->samples[id]) sounds->samples[id] = synthesize(&tunes[id]);
        *sound = (playlog_sound){sounds->samples[id], length_of(&tunes[id])};
        if (sound->samples) return true;
    }
    return false;
}
