/* Checking all of a log: every hash, every event, every name, and its snapshot. */
#ifndef ENGINE_HISTORY_VERIFY_H
#define ENGINE_HISTORY_VERIFY_H

#include "io/log/log.h"

/* After an error, this describes the part that was found intact. */
struct verification {
    uint64_t events;
    uint64_t commits;
    struct digest head;
    bool found_wanted;
    uint64_t wanted_position; /* where `wanted` was the head */
    bool has_bad_snapshot;    /* One that opening would trust differs from the log's own fold. */
};

/* `wanted` is a hash that should once have been the head, or NULL. */
playlog_result verify_log(struct log *log, const struct digest *wanted,
                          struct verification *verification, playlog_error *error);

#endif
