/*
 * In a browser a commit ends some time after it is made, and an update must not wait for that. So
 * the log writer defers its commit: it sends it, and asks in later updates how it has ended. Until
 * it is durable, no read of the log shows it.
 */
#ifndef IO_LOG_DEFERRAL_H
#define IO_LOG_DEFERRAL_H

#include "io/log/log.h"

/* io/log/browser/journal.js has the same numbers. */
enum commit_outcome {
    COMMIT_UNDER_WAY = 0,
    COMMIT_DURABLE = 1,
    COMMIT_OVERTAKEN = 2, /* Another came first and nothing was written, so make it again. */
    COMMIT_FAILED = 3,
};

struct deferral {
    /* The next write transaction is only kept for `send`, which must follow even if there is none.
     */
    void (*begin)(struct log *log);
    /* Sends that transaction, and if asked the store's changed files. Returns a ticket, never 0. */
    uint32_t (*send)(struct log *log, bool has_files);
    /* Every outcome but COMMIT_UNDER_WAY uses the ticket up. */
    enum commit_outcome (*poll)(struct log *log, uint32_t ticket, bool waits, playlog_error *error);
    /* A hidden page gets no frames, so this has `work` called instead. NULL ends that. */
    void (*work_while_hidden)(struct log *log, void (*work)(void *context), void *context);
};

/* Returns NULL for a log whose commits have ended when they return. */
const struct deferral *log_deferral(const struct log *log);

#endif
