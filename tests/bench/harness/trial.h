/* One row being measured. It has a process to itself, which any failure ends. */
#ifndef TESTS_BENCH_HARNESS_TRIAL_H
#define TESTS_BENCH_HARNESS_TRIAL_H

#include "io/error.h"
#include "io/system.h"
#include "tests/bench/harness/work.h"

enum {
    SAMPLES_MAX = 99
};

/* Each sample is a cost, so less is better. Times are in nanoseconds. */
struct trial {
    struct work work;
    uint32_t samples_wanted;
    uint32_t samples;
    double ours[SAMPLES_MAX];
    double peer[SAMPLES_MAX];
};

typedef void measurement(struct trial *trial);

static inline bool trial_wants_sample(const struct trial *trial)
{
    return trial->samples < trial->samples_wanted;
}

/* `peer` is 0 in a row that is held to a fixed limit. */
void trial_record(struct trial *trial, double ours, double peer);

/* Samples a cost at the work's size, with the same at a tenth of it as the peer. */
void trial_sample_growth(struct trial *trial, double (*cost)(const struct work *work));

static inline double ns_since(int64_t start_ns)
{
    return (double)(clock_steady_ns() - start_ns);
}

/* Sorts the values. */
double percentile(double *values, uint32_t count, uint32_t percent);

static inline double median(double *values, uint32_t count)
{
    return percentile(values, count, 50);
}

__attribute__((format(printf, 1, 2))) _Noreturn void die(const char *format, ...);

/* For the `error` parameter of a call inside MUST. */
extern playlog_error failure;

#define MUST(call) must_succeed((call), #call)
void must_succeed(playlog_result result, const char *call);

void must_agree(const char *what, answer ours, answer peer);

/* Zeroed. */
void *must_allocate(size_t count, size_t size);

#endif
