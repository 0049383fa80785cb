/* A build without voice. */
#include "engine/voice/codec.h"

bool codec_is_built(void)
{
    return false;
}

struct speech_encoder *speech_encoder_new(void)
{
    return NULL;
}

struct speech_decoder *speech_decoder_new(void)
{
    return NULL;
}

struct speech speech_encode(struct speech_encoder *encoder, const int16_t samples[FRAME_SAMPLES])
{
    (void)encoder;
    (void)samples;
    return (struct speech){0};
}

void speech_decode(struct speech_decoder *decoder, const struct speech *speech, bool wants_previous,
                   int16_t samples[FRAME_SAMPLES])
{
    (void)decoder;
    (void)speech;
    (void)wants_previous;
    memset(samples, 0, FRAME_SAMPLES * sizeof *samples);
}
