#include "tests/bench/harness/trial.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

playlog_error failure;

void trial_record(struct trial *trial, double ours, double peer)
{
    trial->ours[trial->samples] = ours;
    trial->peer[trial->samples] = peer;
    trial->samples++;
}

void trial_sample_growth(struct trial *trial, double (*cost)(const struct work *work))
{
    struct work tenth = trial->work;
    tenth.gamers /= 10;
    tenth.count /= 10;
    tenth.subjects /= 10;
    while (trial_wants_sample(trial)) {
        double small = cost(&tenth);
        trial_record(trial, cost(&trial->work), small);
    }
}

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double percentile(double *values, uint32_t count, uint32_t percent)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return values[(uint64_t)count * percent / 100];
}

void die(const char *format, ...)
{
    char message[2 * PLAYLOG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "bench: %s\n", message);
    _Exit(EXIT_FAILURE);
}

void must_succeed(playlog_result result, const char *call)
{
    if (result == PLAYLOG_OK) return;
    die("%s gave %s. %s", call, playlog_result_name(result),
        failure.result == result ? failure.message : "");
}

void must_agree(const char *what, answer ours, answer peer)
{
    if (ours != peer) die("mismatch in %s: %" PRIu64 " against %" PRIu64, what, ours, peer);
}

void *must_allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory) die("out of memory");
    return memory;
}
