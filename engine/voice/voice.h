/*
 * The live side of voice. It has no thread of its own. Microphones encode on the threads that bring
 * their samples, the network's thread files the frames, and speakers decode on the threads that ask
 * for samples. The game's thread only passes the policy in, and reads who is talking.
 */
#ifndef ENGINE_VOICE_VOICE_H
#define ENGINE_VOICE_VOICE_H

#include "engine/session/voice.h"
#include "io/net/voice_link.h"

struct voice;

/* Starts listening to the link, which must outlast it. Returns NULL if memory ran out. */
struct voice *voice_open(struct voice_link *link);

/* Accepts NULL. No other thread may be using it. */
void voice_close(struct voice *voice);

/* Replaces the policy. What it no longer allows is dropped, though it has already arrived. */
void voice_set_policy(struct voice *voice, const struct voice_policy *policy);

/* Says which players hold their control for push to talk, with a bit for each. */
void voice_set_pushing(struct voice *voice, uint32_t players);

/* Returns who has a microphone on, and who is talking. Its `turn` is 0. */
struct voice_activity_event voice_activity(struct voice *voice, int64_t now_ns);

static inline bool is_voice_device(int32_t device)
{
    return device >= PLAYLOG_SHARED_DEVICE && device < PLAYLOG_PLAYERS_MAX;
}

/* These do as the public calls of the same names. The device must be one. */
bool voice_wants_microphone(struct voice *voice, int32_t device);
void voice_capture(struct voice *voice, int32_t device, const int16_t *samples, size_t count);
void voice_play(struct voice *voice, int32_t device, int16_t *samples, size_t count);

#endif
