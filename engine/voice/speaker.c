/* Decodes the talkers that a speaker may play, and mixes them. */
#include "engine/voice/state.h"

#include <stdlib.h>

/* After a loud moment, the mix comes back by about 10 dB in a second. */
#define RECOVERY 0.977F

/* Several talkers at once are turned down together, since clipping would sound harsh. */
static void limit(struct speaker *speaker, const int32_t sum[FRAME_SAMPLES])
{
    int32_t peak = INT16_MAX;
    for (size_t i = 0; i < FRAME_SAMPLES; i++) {
        if (abs(sum[i]) > peak) peak = abs(sum[i]);
    }
    float needed = (float)peak / INT16_MAX;
    speaker->attenuation *= RECOVERY;
    if (speaker->attenuation < needed) speaker->attenuation = needed;
    for (size_t i = 0; i < FRAME_SAMPLES; i++)
        speaker->mix[i] = (int16_t)((float)sum[i] / speaker->attenuation);
}

static void mix_frame(struct voice *voice, struct speaker *speaker)
{
    struct playout playouts[PLAYLOG_MEMBERS_MAX];
    mutex_lock(&voice->mutex);
    uint32_t emptied = speaker->emptied;
    speaker->emptied = 0;
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++)
        playouts[ordinal] = jitter_buffer_take(&speaker->buffers[ordinal]);
    mutex_unlock(&voice->mutex);

    int32_t sum[FRAME_SAMPLES] = {0};
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        struct speech_decoder **decoder = &speaker->decoders[ordinal];
        const struct playout *playout = &playouts[ordinal];
        if (emptied & bit_of(ordinal)) {
            free(*decoder);
            *decoder = NULL;
        }
        if (playout->is_audible && !*decoder) *decoder = speech_decoder_new();
        if (!playout->is_audible || !*decoder) continue;
        int16_t samples[FRAME_SAMPLES];
        speech_decode(*decoder, &playout->speech, playout->wants_previous, samples);
        for (size_t i = 0; i < FRAME_SAMPLES; i++)
            sum[i] += samples[i];
    }
    limit(speaker, sum);
    speaker->left = FRAME_SAMPLES;
}

/* Only the calling thread sets this place, so it may read it without the mutex. */
static struct speaker *speaker_at(struct voice *voice, uint32_t place)
{
    if (voice->speakers[place]) return voice->speakers[place];
    struct speaker *speaker = calloc(1, sizeof *speaker);
    mutex_lock(&voice->mutex);
    voice->speakers[place] = speaker;
    mutex_unlock(&voice->mutex);
    return speaker;
}

void voice_play(struct voice *voice, int32_t device, int16_t *samples, size_t count)
{
    struct speaker *speaker = speaker_at(voice, device_place(device));
    if (!speaker) memset(samples, 0, count * sizeof *samples);
    while (speaker && count > 0) {
        if (speaker->left == 0) mix_frame(voice, speaker);
        size_t given = count < speaker->left ? count : speaker->left;
        memcpy(samples, speaker->mix + FRAME_SAMPLES - speaker->left, given * sizeof *samples);
        speaker->left -= given;
        samples += given;
        count -= given;
    }
}
