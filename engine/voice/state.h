/* The inside of voice, which its files share. */
#ifndef ENGINE_VOICE_STATE_H
#define ENGINE_VOICE_STATE_H

#include "engine/voice/detector.h"
#include "engine/voice/jitter_buffer.h"
#include "engine/voice/voice.h"

enum {
    DEVICES = 1 + PLAYLOG_PLAYERS_MAX /* The shared one comes first. */
};

/* What the policy means for one device. Each set has a bit for each ordinal. */
struct device_rules {
    uint32_t users;    /* These members of this machine speak into it, and hear it. */
    uint32_t audience; /* These may hear its microphone. */
    uint32_t audible;  /* Its speaker may play these. */
    uint32_t pushers;  /* If any players have a bit here, one of them must push to talk. */
};

/* It belongs to the thread that brings its samples. */
struct microphone {
    struct speech_encoder *encoder;
    struct speech_detector detector;
    int16_t samples[FRAME_SAMPLES];
    size_t count;
    int16_t unsent[FRAME_SAMPLES]; /* The frame before speech has the start of its first word. */
    uint32_t unsent_audience;      /* These may hear that frame. */
    bool is_talking;
    uint32_t frames_to_presence;
};

struct speaker {
    /* These are under the mutex. */
    struct jitter_buffer buffers[PLAYLOG_MEMBERS_MAX];
    uint32_t emptied; /* These buffers have been emptied, so their decoders must start afresh. */

    /* These belong to the thread that asks for its samples. */
    struct speech_decoder *decoders[PLAYLOG_MEMBERS_MAX];
    float attenuation; /* The mix is divided by this, or by 1 if that is more. */
    int16_t mix[FRAME_SAMPLES];
    size_t left; /* So many samples at the end of the mix have yet to be played. */
};

/* When a member's signs run out. */
struct member_activity {
    int64_t present_until_ns;
    int64_t talking_until_ns;
};

struct voice {
    struct voice_link *link;
    struct microphone microphones[DEVICES];
    _Atomic uint16_t sequences[PLAYLOG_MEMBERS_MAX]; /* A talker may change their microphone. */

    struct mutex mutex; /* It guards the rest, and is never held while the codec runs. */
    struct voice_policy policy;
    struct device_rules rules[DEVICES];
    uint32_t pushing;
    struct speaker *speakers[DEVICES]; /* Each is NULL until it is first asked for samples. */
    struct member_activity activity[PLAYLOG_MEMBERS_MAX];
};

static inline uint32_t device_place(int32_t device)
{
    return (uint32_t)(device - PLAYLOG_SHARED_DEVICE);
}

/* Notes that these members' microphone is on, and perhaps has speech. It needs the mutex. */
void voice_note_activity(struct voice *voice, uint32_t talkers, bool is_talking);

#endif
