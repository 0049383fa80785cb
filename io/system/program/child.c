#include "io/system/program/child.h"

#include "io/simulation/simulation.h"
#include "io/system.h"
#include "io/system/program/interrupt.h"

enum {
    WAIT_MS = 20
};

void child_await(struct child *child, uint32_t timeout_seconds, struct child_end *end)
{
    int64_t deadline_ns = system_steady_ns() + (int64_t)timeout_seconds * SECOND_NS;
    while (!child_wait(child, WAIT_MS, end)) {
        if (system_steady_ns() < deadline_ns && !interrupt_is_pending()) continue;
        child_kill(child, end);
        return;
    }
}

int child_run(const char *const *words, const char *errors, uint32_t timeout_seconds,
              struct child_end *end)
{
    *end = (struct child_end){0};
    struct child child;
    int failure = child_start(words, errors, &child);
    if (!failure) child_await(&child, timeout_seconds, end);
    return failure;
}
