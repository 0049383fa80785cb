/* Delta debugging over a bundle's steps. It prints nothing, and its caller judges each try. */
#ifndef REPLAY_REPORTS_MINIMIZER_H
#define REPLAY_REPORTS_MINIMIZER_H

#include "engine/replay/steps.h"

struct minimized {
    struct steps steps;
    bool *keep;      /* The best bundle has the fixed steps, and those that this marks. */
    uint32_t inputs; /* So many steps are not fixed. */
    uint32_t kept;   /* So many of those are left. */
    uint32_t trials;
    bool is_saved;   /* The failure has come again, so there is a best bundle. */
    bool is_stopped; /* The deadline, or an interrupt, has cut the search short. */
};

struct minimizing {
    /* Tells whether the bundle in a file fails in the way that is to be kept. */
    playlog_result (*try)(void *context, const char *bundle, bool *fails, playlog_error *error);
    void *context;
    const char *output;  /* This file is replaced with each better bundle. */
    int64_t deadline_ns; /* No try begins after this time of system_steady_ns, unless it is 0. */
};

/*
 * Shrinks a bundle that fails. `result` is kept current, so `try` may look at it. Free it in any
 * case. If the session no longer fails once it is decided afresh, `is_saved` stays false.
 */
playlog_result minimize_bundle(struct log *bundle, struct minimizing how, struct minimized *result,
                               playlog_error *error);
void minimized_free(struct minimized *result);

/* Returns whether the best bundle has the step, and could have done without it. */
static inline bool minimized_has_input(const struct minimized *result, uint32_t step)
{
    return result->keep[step] && !result->steps.all.items[step].is_fixed;
}

#endif
