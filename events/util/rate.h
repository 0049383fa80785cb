/* Limits how often something may happen, with room for a burst. */
#ifndef EVENTS_UTIL_RATE_H
#define EVENTS_UTIL_RATE_H

#include <stdbool.h>
#include <stdint.h>

/* Returns whether it may happen now, and if so counts that. `paid_ns` starts at 0. */
static inline bool rate_allows(int64_t *paid_ns, int64_t now_ns, int64_t interval_ns, int64_t burst)
{
    if (*paid_ns < now_ns) *paid_ns = now_ns;
    if (*paid_ns - now_ns >= burst * interval_ns) return false;
    *paid_ns += interval_ns;
    return true;
}

#endif
