/* What all runs together have come to. */
#ifndef FUZZ_SIMULATOR_SUMMARY_H
#define FUZZ_SIMULATOR_SUMMARY_H

#include "fuzz/simulator/run.h"

struct summary {
    uint64_t seeds;
    uint64_t counts[COUNT_KINDS];
    struct usage usage;
    struct digest heads; /* the one head hash, or a hash chained over all of them */
};

void summary_add(struct summary *summary, const struct report *report);

/* With a developer's title, also what in it looks like a mistake. */
void summary_print(const struct summary *summary, const struct setup *setup);

#endif
