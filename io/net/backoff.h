/* Exponential back-off, for anything that tries again after a failure. */
#ifndef IO_NET_BACKOFF_H
#define IO_NET_BACKOFF_H

#include "io/system.h"

/* A zeroed back-off is due at once, and its next pause is the shortest. */
struct backoff {
    int64_t due_ns;
    int64_t pause_ns;
};

/*
 * Doubles the pause within these bounds, and sets when the next attempt is due. Up to an eighth is
 * added at random, so that games that lost a server together do not all return together.
 */
static inline void backoff_fail(struct backoff *backoff, int64_t now_ns, int64_t min_ns,
                                int64_t max_ns)
{
    backoff->pause_ns = backoff->pause_ns == 0 ? min_ns : 2 * backoff->pause_ns;
    if (backoff->pause_ns > max_ns) backoff->pause_ns = max_ns;
    int64_t jitter_ns = backoff->pause_ns / 8 * (random_number() % 1024) / 1024;
    backoff->due_ns = now_ns + backoff->pause_ns + jitter_ns;
}

#endif
