/* A game's microphone and speaker, at the pace of real devices. */
#ifndef TESTS_BENCH_SIDES_AUDIO_H
#define TESTS_BENCH_SIDES_AUDIO_H

#include "engine/voice/codec.h"
#include "tests/bench/harness/trial.h"

#define FRAME_NS (SECOND_NS / FRAMES_A_SECOND)

/* Makes a loud tone at the pitch of a voice, from this sample of it on. */
void fill_buzz(int16_t *samples, size_t count, size_t start);

/* Moves the time on by a step, and sleeps until then. */
void keep_pace(int64_t *due_ns, int64_t step_ns);

/* Samples the longest time, of the work's count, from a sound's capture until a speaker gets it. */
void sample_voice_delay(struct trial *trial, playlog_client *talker, playlog_client *listener);

#endif
