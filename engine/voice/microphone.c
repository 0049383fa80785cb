/* Cuts a microphone's samples into frames, and sends those that are speech. */
#include "engine/voice/state.h"

static void send_frame(struct voice *voice, uint32_t ordinals, const struct voice_frame *frame)
{
    char room[VOICE_FRAME_MAX];
    voice_link_send(voice->link, ordinals, voice_frame_encode(frame, room));
}

static void send_speech(struct voice *voice, struct microphone *microphone,
                        struct voice_frame frame, const int16_t samples[FRAME_SAMPLES])
{
    if (!microphone->encoder) microphone->encoder = speech_encoder_new();
    if (!microphone->encoder) return;
    frame.sequence = voice->sequences[first_talker(frame.talkers)]++;
    frame.speech = speech_encode(microphone->encoder, samples);
    if (frame.speech.size > 0) send_frame(voice, frame.listeners, &frame);
}

static void finish_frame(struct voice *voice, uint32_t place)
{
    struct microphone *microphone = &voice->microphones[place];
    bool is_speech = speech_detect(&microphone->detector, microphone->samples);
    mutex_lock(&voice->mutex);
    struct device_rules rules = voice->rules[place];
    uint32_t remote = voice->policy.remote;
    if (rules.pushers) is_speech = rules.pushers & voice->pushing;
    if (rules.audience) voice_note_activity(voice, rules.users, is_speech);
    mutex_unlock(&voice->mutex);
    if (!rules.audience) return;

    if (microphone->frames_to_presence-- == 0) {
        microphone->frames_to_presence = FRAMES_A_SECOND - 1;
        send_frame(voice, remote, &(struct voice_frame){FRAME_PRESENCE, .talkers = rules.users});
    }
    struct voice_frame frame = {FRAME_SPEECH, rules.users, .listeners = rules.audience};
    if (is_speech && !rules.pushers && microphone->unsent_audience == rules.audience)
        send_speech(voice, microphone, frame, microphone->unsent);
    microphone->unsent_audience = 0;
    if (is_speech) {
        send_speech(voice, microphone, frame, microphone->samples);
    } else if (microphone->is_talking) {
        /* The control may have been let go, so what ends the speech is silence. */
        static const int16_t silence[FRAME_SAMPLES];
        frame.kind = FRAME_LAST_SPEECH;
        send_speech(voice, microphone, frame, silence);
    } else if (!rules.pushers) {
        memcpy(microphone->unsent, microphone->samples, sizeof microphone->unsent);
        microphone->unsent_audience = rules.audience;
    }
    microphone->is_talking = is_speech;
}

void voice_capture(struct voice *voice, int32_t device, const int16_t *samples, size_t count)
{
    struct microphone *microphone = &voice->microphones[device_place(device)];
    if (!voice_wants_microphone(voice, device)) {
        *microphone = (struct microphone){.encoder = microphone->encoder};
        return;
    }
    while (count > 0) {
        size_t room = FRAME_SAMPLES - microphone->count;
        size_t taken = count < room ? count : room;
        memcpy(microphone->samples + microphone->count, samples, taken * sizeof *samples);
        microphone->count = (microphone->count + taken) % FRAME_SAMPLES;
        samples += taken;
        count -= taken;
        if (taken == room) finish_frame(voice, device_place(device));
    }
}
