/* What is done about a run that has failed. */
#ifndef FUZZ_SIMULATOR_FAILURE_H
#define FUZZ_SIMULATOR_FAILURE_H

#include "fuzz/simulator/run.h"

struct places {
    const char *program;
    const char *scratch; /* for the runs themselves */
    const char *output;
};

/*
 * Prints the failure and how to repeat it, shrinks the plan while the same check still fails, and
 * leaves the trace of that run and a bundle of the session at fault.
 */
void explain_failure(struct setup setup, struct plan *plan, const struct report *failed,
                     const struct places *places);

#endif
