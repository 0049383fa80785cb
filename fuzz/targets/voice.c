/*
 * Voice frames from two other machines, alone or in the relay's datagrams, among playing and
 * muting. Whatever they are, only their own members talk, and nothing of a muted member is played.
 */
#include "engine/voice/voice.h"
#include "engine/voice/frame.h"
#include "fuzz/targets/targets.h"
#include "io/net/realtime/relay_voice.h"

#include <stdlib.h>

/* Each step is this byte, and a span. The byte's lowest bit picks the machine. */
enum step {
    STEP_FRAME,
    STEP_DATAGRAM,
    STEP_PLAY,
    STEP_TOGGLE_MUTES,
    STEP_KINDS
};

enum {
    REMOTE = 1 << 1 | 1 << 2 /* This machine's member has the ordinal 0. */
};

static void check_frame(struct span bytes)
{
    struct voice_frame frame;
    char room[VOICE_FRAME_MAX];
    if (voice_frame_decode(bytes, &frame))
        require(span_equal(voice_frame_encode(&frame, room), bytes));
}

static void play(struct voice *voice, bool must_be_silent)
{
    int16_t samples[FRAME_SAMPLES];
    voice_play(voice, PLAYLOG_SHARED_DEVICE, samples, FRAME_SAMPLES);
    for (size_t i = 0; must_be_silent && i < FRAME_SAMPLES; i++)
        require(samples[i] == 0);
}

static void run_voice(struct span input)
{
    struct voice_policy policy = {true, {1, 2, 3}, REMOTE, {{.member = 1}}};
    struct voice_link link;
    voice_link_init(&link);
    for (uint8_t ordinal = 1; ordinal <= 2; ordinal++)
        voice_link_place(&link, ordinal, (uint8_t[PROTOCOL_ID_SIZE]){ordinal});
    struct voice *voice = voice_open(&link);
    require(voice);
    voice_set_policy(voice, &policy);
    play(voice, true);

    for (struct reader steps = reader_of(input); steps.left > 0;) {
        uint64_t byte = get_fixed(&steps, 1);
        struct relay_frame from = {{(uint8_t)(1 + byte % 2)}, get_span(&steps)};
        enum step step = (enum step)(byte / 2 % STEP_KINDS);
        check_frame(from.payload);
        if (step == STEP_FRAME) voice_link_deliver(&link, from.machine, from.payload);
        if (step == STEP_DATAGRAM) relay_voice_deliver(&link, &from);
        if (step == STEP_PLAY) play(voice, policy.players[0].muted);
        if (step == STEP_TOGGLE_MUTES) {
            policy.players[0].muted ^= REMOTE;
            voice_set_policy(voice, &policy);
        }
        struct voice_activity_event activity = voice_activity(voice, 0);
        require((activity.present & ~(uint32_t)REMOTE) == 0);
        require((activity.talking & (policy.players[0].muted | ~activity.present)) == 0);
    }
    voice_close(voice);
    voice_link_destroy(&link);
}

static void put_step(struct buffer *out, enum step step, struct span bytes)
{
    put_byte(out, (uint8_t)(step << 1));
    put_span(out, bytes);
}

static void put_talk(struct buffer *out)
{
    static const uint16_t sequences[] = {0, 1, 3, 2, 6, 7, 90};
    struct speech_encoder *encoder = speech_encoder_new();
    int16_t buzz[FRAME_SAMPLES];
    for (size_t i = 0; i < FRAME_SAMPLES; i++)
        buzz[i] = (int16_t)(i % 320 * 40);
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        char room[VOICE_FRAME_MAX];
        struct voice_frame frame = {FRAME_SPEECH, 1 << 1, sequences[i], 1,
                                    speech_encode(encoder, buzz)};
        put_step(out, STEP_FRAME, voice_frame_encode(&frame, room));
        if (i == 4) put_step(out, STEP_TOGGLE_MUTES, span_of(""));
        put_step(out, STEP_PLAY, span_of(""));
    }
    put_step(out, STEP_DATAGRAM, (struct span){"\x80\0\0\xff\x7f\5\0\2\0\0\0", 11});
    free(encoder);
}

const struct fuzz_target voice_target = {"voice", run_voice, put_talk};
