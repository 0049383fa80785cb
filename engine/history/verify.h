/* Verification checks every hash, event and name of a log, and its newest snapshot. */
#ifndef ENGINE_HISTORY_VERIFY_H
#define ENGINE_HISTORY_VERIFY_H

#include "io/log/log.h"

/* After an error, this describes the part that was found intact. */
struct verification {
    uint64_t events;
    uint64_t commits;
    struct digest head;
    bool found_wanted;
    uint64_t wanted_position; /* The wanted hash was the head at this position. */
    bool has_bad_snapshot;    /* The snapshot that opening would use differs from the log's fold. */
};

/* Verifies the whole log, and looks for `wanted`, unless it is NULL, among its past heads. */
playlog_result verify_log(struct log *log, const struct digest *wanted,
                          struct verification *verification, playlog_error *error);

#endif
