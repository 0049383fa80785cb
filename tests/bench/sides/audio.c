#include "tests/bench/sides/audio.h"

#include "tests/bench/harness/process.h"

#include <playlog/voice.h>
#include <stdlib.h>

enum {
    BUFFERS_A_FRAME = 2,
    BUFFER_SAMPLES = FRAME_SAMPLES / BUFFERS_A_FRAME,
    BUZZ_PEAK = 8000,
    BUZZ_PERIOD = 320,
    BURST_BUFFERS = 20,
    CYCLE_BUFFERS = 81, /* It is odd, so that sounds start in both halves of a frame. */
};

void fill_buzz(int16_t *samples, size_t count, size_t start)
{
    for (size_t i = 0; i < count; i++)
        samples[i] =
            (int16_t)(BUZZ_PEAK - (int)((start + i) % BUZZ_PERIOD) * 2 * BUZZ_PEAK / BUZZ_PERIOD);
}

void keep_pace(int64_t *due_ns, int64_t step_ns)
{
    *due_ns += step_ns;
    int64_t left_ns = *due_ns - clock_steady_ns();
    if (left_ns > 0) sleep_us((uint32_t)(left_ns / 1000));
}

/* A buffer is handed over as its last sample is captured, and asked for as its first is played. */
static double time_one_sound(playlog_client *talker, playlog_client *listener, int64_t *due_ns)
{
    size_t heard_at = 0;
    for (size_t at = 0; at < (size_t)CYCLE_BUFFERS * BUFFER_SAMPLES; at += BUFFER_SAMPLES) {
        int16_t samples[BUFFER_SAMPLES] = {0};
        if (at < (size_t)BURST_BUFFERS * BUFFER_SAMPLES) fill_buzz(samples, BUFFER_SAMPLES, at);
        keep_pace(due_ns, FRAME_NS / BUFFERS_A_FRAME);
        playlog_voice_capture(talker, PLAYLOG_SHARED_DEVICE, samples, BUFFER_SAMPLES);
        playlog_voice_play(listener, PLAYLOG_SHARED_DEVICE, samples, BUFFER_SAMPLES);
        for (size_t i = 0; heard_at == 0 && i < BUFFER_SAMPLES; i++) {
            if (abs(samples[i]) > BUZZ_PEAK / 4) heard_at = BUFFER_SAMPLES + at + i;
        }
        playlog_update(talker);
        playlog_update(listener);
    }
    if (heard_at == 0) die("the sound never arrived");
    return (double)heard_at * SECOND_NS / PLAYLOG_SAMPLE_RATE;
}

void sample_voice_delay(struct trial *trial, playlog_client *talker, playlog_client *listener)
{
    int64_t due_ns = clock_steady_ns();
    while (trial_wants_sample(trial)) {
        double worst_ns = 0;
        for (uint64_t i = 0; i < trial->work.count; i++) {
            double delay_ns = time_one_sound(talker, listener, &due_ns);
            if (delay_ns > worst_ns) worst_ns = delay_ns;
        }
        trial_record(trial, worst_ns, 0);
    }
}
