/* Exact counts of what some code does, by running it in a copy of this process under ptrace. */
#ifndef TESTS_BENCH_HARNESS_TRACE_H
#define TESTS_BENCH_HARNESS_TRACE_H

#include <stdint.h>

enum counter {
    COUNT_INSTRUCTIONS,
    COUNT_SYSTEM_CALLS,
    COUNT_ALLOCATIONS,
};

typedef void traced_action(void *context);

/* The total over `calls` calls, less that for as many calls of an empty function. */
int64_t trace_count(enum counter counter, traced_action *action, void *context, uint32_t calls);

#endif
