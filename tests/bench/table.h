/* The benchmark's rows. */
#ifndef TESTS_BENCH_TABLE_H
#define TESTS_BENCH_TABLE_H

#include "tests/bench/harness/trial.h"

enum unit {
    UNIT_NS,
    UNIT_US,
    UNIT_MS,
    UNIT_BYTES,
    UNIT_MIB,
    UNIT_COUNT,
};

enum goal_kind {
    GOAL_BETTER, /* The peer costs at least `figure` times as much as we do. */
    GOAL_WITHIN, /* We cost at most `figure` times as much as the peer. */
    GOAL_UNDER,  /* We cost less than `figure`, in the row's unit. */
};

struct goal {
    enum goal_kind kind;
    double figure;
    const char *peer;
};

struct benchmark {
    const char *name;
    enum unit unit;
    struct goal goal;
    measurement *measure;
    struct work work;
};

extern const struct benchmark benchmarks[];
extern const size_t benchmark_count;

#endif
