/* A run is a list of steps, taken in a process of its own. */
#ifndef FUZZ_SIMULATOR_RUN_H
#define FUZZ_SIMULATOR_RUN_H

#include "fuzz/simulator/model/title.h"
#include "fuzz/simulator/report.h"

/* Within the run's directory, which is its working directory. */
#define STORE_DIRECTORY "store"
#define INVENTED_TITLE_DIRECTORY "title"

struct setup {
    uint64_t seed;
    struct cast cast;
    struct title *given_title; /* NULL if the seed invents the titles */
    const char *title_directory;
    const char *trace_file; /* NULL if no trace is kept */
};

/* The numbers of the steps to take, ascending. The seed and its number make a step. */
struct plan {
    ARRAY(uint32_t) steps;
};

/* Takes the steps and audits the store, in this process, which a violation ends. */
void world_run(const struct setup *setup, const struct plan *plan, struct report *report);

/*
 * The same in a child process, with `directory` made afresh for it, so that a crash, a hang or a
 * sanitizer's finding is a failure like any other. The report lasts until the next run.
 */
const struct report *run_apart(const struct setup *setup, const struct plan *plan,
                               const char *directory, bool is_quiet);

static inline bool has_failed(const struct report *report)
{
    return report->check[0] != '\0';
}

#endif
