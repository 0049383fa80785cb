#include "tests/voice/sound.h"

#include "io/file.h"
#include "tests/replay/tool.h"

#include <math.h>

enum {
    WAV_RATE_AT = 24,
    WAV_HEADER_SIZE = 44,
    BANDS = 8,
    HOP_SAMPLES = FRAME_SAMPLES / 4,
    PIECE_SAMPLES = FRAME_SAMPLES / 2,
    HOPS = SOUND_SAMPLES / HOP_SAMPLES,
    SEGMENT_HOPS = 80,
    LAG_HOPS_MAX = 80,
};

#define PI 3.14159265358979

static const struct sound *synthesize(struct sound *sound, const char *words)
{
    struct buffer wav = {0};
    playlog_error error;
    cr_assert_eq(run_program(ESPEAK_PATH, "", WORDS("-w", "speech.wav", words))->status, 0);
    assert_ok(file_read("speech.wav", SIZE_MAX, &wav, &error));
    cr_assert_gt(wav.size, WAV_HEADER_SIZE);
    struct reader rate = reader_of((struct span){wav.data + WAV_RATE_AT, sizeof(uint32_t)});
    double step = (double)get_fixed(&rate, sizeof(uint32_t)) / PLAYLOG_SAMPLE_RATE;
    const int16_t *samples = (const void *)(wav.data + WAV_HEADER_SIZE);
    size_t count = (wav.size - WAV_HEADER_SIZE) / sizeof *samples;
    size_t made = (size_t)((double)(count - 1) / step);
    cr_assert_lt(made, SOUND_SAMPLES - PLAYLOG_SAMPLE_RATE / 2, "the sentence is too long");
    for (size_t i = 0; i < made; i++) {
        double place = (double)i * step;
        size_t at = (size_t)place;
        sound->samples[i] =
            (int16_t)(samples[at] + (samples[at + 1] - samples[at]) * (place - (double)at));
    }
    buffer_free(&wav);
    return sound;
}

const struct sound *sentence(void)
{
    static struct sound sound;
    static const struct sound *made;
    if (!made) made = synthesize(&sound, "Fly to the old oak and keep clear of the six bats");
    return made;
}

const struct sound *other_sentence(void)
{
    static struct sound sound;
    static const struct sound *made;
    if (!made) made = synthesize(&sound, "My lantern is nearly full so I am heading home");
    return made;
}

struct envelopes {
    double levels[BANDS][HOPS];
};

/* The bands are resonant filters, half an octave apart from 300 Hz on. */
static void take_envelopes(const struct sound *sound, struct envelopes *envelopes)
{
    for (int band = 0; band < BANDS; band++) {
        double angle = 2 * PI * 300 * pow(2, band / 2.0) / PLAYLOG_SAMPLE_RATE;
        double radius = 1 - angle / 6;
        double feedback = 2 * radius * cos(angle);
        double last = 0;
        double older = 0;
        double energy = 0;
        for (size_t i = 2; i < SOUND_SAMPLES; i++) {
            /* The constant keeps silence from decaying into slow, subnormal numbers. */
            double next = sound->samples[i] - sound->samples[i - 2] + feedback * last -
                          radius * radius * older + 1e-6;
            older = last;
            last = next;
            energy += (next * next - energy) / (2 * HOP_SAMPLES);
            envelopes->levels[band][i / HOP_SAMPLES] = sqrt(energy);
        }
    }
}

static double correlation(const double *a, const double *b)
{
    double sum_a = 0;
    double sum_b = 0;
    double squares_a = 0;
    double squares_b = 0;
    double products = 0;
    for (size_t i = 0; i < SEGMENT_HOPS; i++) {
        sum_a += a[i];
        sum_b += b[i];
        squares_a += a[i] * a[i];
        squares_b += b[i] * b[i];
        products += a[i] * b[i];
    }
    double spread =
        (squares_a - sum_a * sum_a / SEGMENT_HOPS) * (squares_b - sum_b * sum_b / SEGMENT_HOPS);
    return spread > 1 ? (products - sum_a * sum_b / SEGMENT_HOPS) / sqrt(spread) : 0;
}

static double energy_of(const int16_t *samples, size_t count)
{
    double energy = 0;
    for (size_t i = 0; i < count; i++)
        energy += samples[i] * samples[i];
    return energy;
}

/* Counts the 10 ms pieces of a segment that were spoken aloud, and are 15 dB down in its copy. */
static uint32_t count_dropouts(const int16_t *spoken, const int16_t *heard, double aloud)
{
    uint32_t count = 0;
    for (size_t at = 0; at < (size_t)SEGMENT_HOPS * HOP_SAMPLES; at += PIECE_SAMPLES) {
        double energy = energy_of(spoken + at, PIECE_SAMPLES);
        count += energy > aloud && energy_of(heard + at, PIECE_SAMPLES) < energy / 32;
    }
    return count;
}

struct fidelity fidelity_of(const struct sound *spoken, const struct sound *heard)
{
    static struct envelopes said;
    static struct envelopes got;
    take_envelopes(spoken, &said);
    take_envelopes(heard, &got);
    double energy = energy_of(spoken->samples, SOUND_SAMPLES);
    struct fidelity it = {.energy = energy_of(heard->samples, SOUND_SAMPLES) / energy};
    int segments = 0;
    for (size_t at = 0; at + SEGMENT_HOPS + LAG_HOPS_MAX <= HOPS; at += SEGMENT_HOPS) {
        const int16_t *segment = spoken->samples + at * HOP_SAMPLES;
        if (energy_of(segment, (size_t)SEGMENT_HOPS * HOP_SAMPLES) < energy / 100) continue;
        double best = 0;
        size_t best_lag = 0;
        for (size_t lag = 0; lag <= LAG_HOPS_MAX; lag++) {
            double mean = 0;
            for (size_t band = 0; band < BANDS; band++)
                mean += correlation(said.levels[band] + at, got.levels[band] + at + lag) / BANDS;
            if (mean > best) best_lag = lag;
            best = fmax(best, mean);
        }
        it.likeness += best;
        it.dropouts += count_dropouts(segment, heard->samples + (at + best_lag) * HOP_SAMPLES,
                                      energy * PIECE_SAMPLES / SOUND_SAMPLES / 4);
        segments++;
    }
    cr_assert_geq(segments, 4);
    it.likeness /= segments;
    return it;
}

void expect_faithful(const struct sound *spoken, const struct sound *heard)
{
    struct fidelity it = fidelity_of(spoken, heard);
    cr_log_info("likeness %.3f, %u dropouts, energy %.2f", it.likeness, it.dropouts, it.energy);
    cr_expect(is_faithful(it), "likeness %.3f, %u dropouts, energy %.2f", it.likeness, it.dropouts,
              it.energy);
}

bool is_silent(const struct sound *sound)
{
    return energy_of(sound->samples, SOUND_SAMPLES) == 0;
}
