#include "engine/voice/codec.h"

#include <opus.h>
#include <stdlib.h>

enum {
    BITS_A_SECOND = 24000, /* Below this, Opus drops either the copy or half the bandwidth. */
    COMPLEXITY = 5,
    EXPECTED_LOSS_PERCENT = 10,
};

bool codec_is_built(void)
{
    return true;
}

struct speech_encoder *speech_encoder_new(void)
{
    OpusEncoder *opus = malloc((size_t)opus_encoder_get_size(1));
    if (!opus ||
        opus_encoder_init(opus, PLAYLOG_SAMPLE_RATE, 1, OPUS_APPLICATION_VOIP) != OPUS_OK) {
        free(opus);
        return NULL;
    }
    opus_encoder_ctl(opus, OPUS_SET_SIGNAL(OPUS_SIGNAL_VOICE));
    opus_encoder_ctl(opus, OPUS_SET_MAX_BANDWIDTH(OPUS_BANDWIDTH_WIDEBAND));
    opus_encoder_ctl(opus, OPUS_SET_BITRATE(BITS_A_SECOND));
    opus_encoder_ctl(opus, OPUS_SET_COMPLEXITY(COMPLEXITY));
    opus_encoder_ctl(opus, OPUS_SET_INBAND_FEC(1));
    opus_encoder_ctl(opus, OPUS_SET_PACKET_LOSS_PERC(EXPECTED_LOSS_PERCENT));
    return (struct speech_encoder *)opus;
}

struct speech_decoder *speech_decoder_new(void)
{
    OpusDecoder *opus = malloc((size_t)opus_decoder_get_size(1));
    if (opus && opus_decoder_init(opus, PLAYLOG_SAMPLE_RATE, 1) == OPUS_OK)
        return (struct speech_decoder *)opus;
    free(opus);
    return NULL;
}

struct speech speech_encode(struct speech_encoder *encoder, const int16_t samples[FRAME_SAMPLES])
{
    struct speech speech = {0};
    opus_int32 size = opus_encode((OpusEncoder *)encoder, samples, FRAME_SAMPLES, speech.bytes,
                                  sizeof speech.bytes);
    if (size > 0) speech.size = (uint8_t)size;
    return speech;
}

void speech_decode(struct speech_decoder *decoder, const struct speech *speech, bool wants_previous,
                   int16_t samples[FRAME_SAMPLES])
{
    OpusDecoder *opus = (OpusDecoder *)decoder;
    if (speech->size > 0 && opus_decode(opus, speech->bytes, speech->size, samples, FRAME_SAMPLES,
                                        wants_previous) == FRAME_SAMPLES)
        return;
    if (opus_decode(opus, NULL, 0, samples, FRAME_SAMPLES, 0) != FRAME_SAMPLES)
        memset(samples, 0, FRAME_SAMPLES * sizeof *samples);
}
