/* The jitter buffer, the mixer and the detector, and the relay's queue, with no network. */
#include "engine/voice/state.h"
#include "io/net/realtime/relay_voice.h"
#include "tests/support/values.h"
#include "tests/voice/sound.h"

#include <stdlib.h>

VALUES_SUITE(voice_playout);

static struct jitter_buffer buffer;

static void put(uint32_t sequence, enum voice_frame_kind kind)
{
    jitter_buffer_put(&buffer, &(struct voice_frame){kind, .sequence = (uint16_t)sequence,
                                                     .speech = {1, {(uint8_t)sequence}}});
}

/*
 * In the script, a letter is the arrival of that frame, in capitals if it is the last, and a dot
 * plays 20 ms. What is played is a frame's letter, in capitals if it was repaired from the next, a
 * ~ if it is concealed, or a dot for silence.
 */
static const char *played(const char *script)
{
    static char out[80];
    size_t size = 0;
    buffer = (struct jitter_buffer){0};
    for (; *script; script++) {
        char letter = ascii_lower(*script);
        /* The sequence numbers wrap around after c. */
        if (letter != '.')
            put((uint32_t)(letter - 'd'), letter == *script ? FRAME_SPEECH : FRAME_LAST_SPEECH);
        if (letter != '.') continue;
        struct playout it = jitter_buffer_take(&buffer);
        out[size] = it.is_audible ? '~' : '.';
        if (it.speech.size > 0)
            out[size] = (char)((it.wants_previous ? 'C' : 'd') + it.speech.bytes[0]);
        size++;
    }
    out[size] = '\0';
    return out;
}

Test(voice_playout, frames_play_in_order_and_once)
{
    cr_expect_str_eq(played("a.b.c.d.E..."), ".abcde.");
    cr_expect_str_eq(played("a.c.bd.d.aE..."), ".abcde.");
    cr_expect_str_eq(played("ab.C...de.F..."), "abc.def.");
}

Test(voice_playout, a_lost_frame_is_repaired_or_concealed_and_adds_no_delay)
{
    cr_expect_str_eq(played("a.b..d.e.F.."), ".abCdef");
    cr_expect_str_eq(played("a.b....f.g.H.."), ".ab~~Efgh");
    cr_expect_str_eq(played("a.b.............."), ".ab~~~~~~~~~~..");
}

Test(voice_playout, late_frames_are_all_played_and_the_next_speech_waits_longer)
{
    cr_expect_str_eq(played("a.b....cdef.G......h.i.j.K....."), ".ab~~cdefg.....hijk.");
}

Test(voice_playout, a_delay_that_is_no_longer_needed_goes)
{
    uint32_t sequence = 0;
    for (; sequence < 100; sequence++)
        put(sequence, FRAME_SPEECH);
    cr_expect_eq(jitter_buffer_take(&buffer).speech.bytes[0], 100 - JITTER_SLOTS);
    struct playout last = {0};
    for (; sequence < 220; sequence++) {
        put(sequence, FRAME_SPEECH);
        last = jitter_buffer_take(&buffer);
        cr_assert_eq(last.speech.size, 1);
    }
    cr_expect_eq(last.speech.bytes[0], 218);
}

Test(voice_playout, speech_is_told_from_a_hum_and_from_an_offset)
{
    struct speech_detector detector = {0};
    int16_t samples[FRAME_SAMPLES];
    uint32_t detected[2] = {0};
    for (size_t frame = 0; frame < (size_t)2 * SOUND_FRAMES; frame++) {
        bool speaks = frame >= SOUND_FRAMES;
        for (size_t i = 0; i < FRAME_SAMPLES; i++) {
            int voice =
                speaks ? sentence()->samples[(frame - SOUND_FRAMES) * FRAME_SAMPLES + i] : 0;
            samples[i] = (int16_t)(voice + 2000 + (i < FRAME_SAMPLES / 2 ? 450 : -450));
        }
        detected[speaks] += speech_detect(&detector, samples);
    }
    cr_expect_eq(detected[0], 0);
    cr_expect_gt(detected[1], 2 * FRAMES_A_SECOND);
    cr_expect_eq(detector.hangover, 0);
}

Test(voice_playout, the_measure_tells_a_sentence_from_another_and_from_one_with_gaps)
{
    static struct sound gappy;
    gappy = *sentence();
    cr_expect_gt(fidelity_of(sentence(), &gappy).likeness, 0.999);
    for (size_t frame = 3; frame < SOUND_FRAMES; frame += 20)
        memset(gappy.samples + frame * FRAME_SAMPLES, 0, FRAME_SAMPLES * sizeof(int16_t));
    cr_expect_not(is_faithful(fidelity_of(sentence(), &gappy)));
    cr_expect_lt(fidelity_of(sentence(), other_sentence()).likeness, 0.6);
}

/* A machine with ordinal 0, in a match whose other members are each on a machine of their own. */
static struct voice_link wire;
static struct sound heard;

static struct voice *open_listener(void)
{
    struct voice_policy policy = {true, .remote = INT32_MAX - 1, .players = {{.member = 1}}};
    voice_link_init(&wire);
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        policy.members[ordinal] = ordinal + 1;
        if (ordinal > 0)
            voice_link_place(&wire, ordinal, (uint8_t[PROTOCOL_ID_SIZE]){(uint8_t)ordinal});
    }
    struct voice *voice = voice_open(&wire);
    voice_set_policy(voice, &policy);
    voice_play(voice, 0, heard.samples, FRAME_SAMPLES);
    return voice;
}

static struct voice_frame frame_of_sentence(struct speech_encoder *encoder, size_t number)
{
    return (struct voice_frame){
        FRAME_SPEECH, 1 << 1, (uint16_t)number, UINT32_MAX,
        speech_encode(encoder, sentence()->samples + number * FRAME_SAMPLES)};
}

static void deliver_from(uint8_t machine, const struct voice_frame *frame)
{
    char room[VOICE_FRAME_MAX];
    voice_link_deliver(&wire, (uint8_t[PROTOCOL_ID_SIZE]){machine},
                       voice_frame_encode(frame, room));
}

Test(voice_playout, eight_talkers_at_once_do_not_clip)
{
    struct voice *voice = open_listener();
    struct speech_encoder *encoder = speech_encoder_new();
    for (size_t number = 0; number < SOUND_FRAMES; number++) {
        struct voice_frame frame = frame_of_sentence(encoder, number);
        for (uint8_t talker = 1; talker <= 8; talker++) {
            frame.talkers = bit_of(talker);
            deliver_from(talker, &frame);
        }
        voice_play(voice, 0, heard.samples + number * FRAME_SAMPLES, FRAME_SAMPLES);
    }
    uint32_t at_the_limit = 0;
    for (size_t i = 0; i < SOUND_SAMPLES; i++)
        at_the_limit += abs(heard.samples[i]) >= INT16_MAX - 1;
    cr_expect(at_the_limit > 0 && at_the_limit < SOUND_FRAMES, "%u", at_the_limit);
    expect_faithful(sentence(), &heard);
    free(encoder);
    voice_close(voice);
}

Test(voice_playout, a_machine_cannot_speak_for_a_member_of_another)
{
    struct voice *voice = open_listener();
    struct speech_encoder *encoder = speech_encoder_new();
    for (size_t number = 0; number < 20; number++) {
        struct voice_frame frame = frame_of_sentence(encoder, number);
        deliver_from(2, &frame);
        deliver_from(99, &frame);
        voice_play(voice, 0, heard.samples + number * FRAME_SAMPLES, FRAME_SAMPLES);
    }
    cr_expect(is_silent(&heard));
    cr_expect_eq(voice_activity(voice, 0).present, 0);
    free(encoder);
    voice_close(voice);
}

/* The relay's pace allows voice 225 messages a second, which is 9 for two frames. */
Test(voice_playout, without_multicast_a_talker_reaches_a_full_match_within_the_rate)
{
    static struct relay_voice_queue queue;
    struct machine_list everyone = {.count = PLAYLOG_MEMBERS_MAX - 1};
    uint32_t frames_for[PLAYLOG_MEMBERS_MAX] = {0};
    for (uint32_t i = 0; i < everyone.count; i++)
        everyone.ids[i][0] = (uint8_t)(i + 1);
    struct voice *voice = open_listener();
    struct speech_encoder *encoder = speech_encoder_new();
    for (size_t number = 0; number < SOUND_FRAMES; number++) {
        char room[RELAY_FRAME_MAX];
        struct voice_frame frame = frame_of_sentence(encoder, number);
        relay_voice_put(&queue, &everyone, voice_frame_encode(&frame, room));
        for (size_t sent = 0; sent < 4 + number % 2; sent++) {
            struct relay_frame datagram;
            cr_assert_eq(relay_frame_decode(relay_voice_take(&queue, false, room).bytes, &datagram),
                         RELAY_VALID);
            cr_assert(relay_voice_deliver(&wire, &datagram));
            struct reader frames = reader_of(datagram.payload);
            for (get_bytes(&frames, 5); frames.left > 0; get_span(&frames))
                frames_for[datagram.machine[0]]++;
        }
        voice_play(voice, 0, heard.samples + number * FRAME_SAMPLES, FRAME_SAMPLES);
    }
    for (uint32_t machine = 1; machine <= everyone.count; machine++)
        cr_expect_geq(frames_for[machine], SOUND_FRAMES - 7, "machine %u", machine);
    expect_faithful(sentence(), &heard);
    free(encoder);
    voice_close(voice);
}
