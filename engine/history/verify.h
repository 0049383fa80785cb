/* Verification checks every hash, event and name of a log, and its newest snapshot. */
#ifndef ENGINE_HISTORY_VERIFY_H
#define ENGINE_HISTORY_VERIFY_H

#include "io/log/log.h"

enum {
    REDACTED_RUNS_MAX = 256
};

struct redacted_run {
    uint64_t first;
    uint64_t last;
};

/* After an error, this describes the part that was found intact. */
struct verification {
    uint64_t events;
    uint64_t commits;
    struct digest head;
    bool found_wanted;
    uint64_t wanted_position; /* The wanted hash was the head at this position. */
    bool has_bad_snapshot;    /* The snapshot that opening would use differs from the log's fold. */
    uint64_t redacted_commits;
    /* These are the first runs of consecutive redacted commits. The last takes in any others. */
    struct redacted_run redacted[REDACTED_RUNS_MAX];
    uint32_t redacted_runs;
};

/* Verifies the whole log, and looks for `wanted`, unless it is NULL, among its past heads. */
playlog_result verify_log(struct log *log, const struct digest *wanted,
                          struct verification *verification, playlog_error *error);

#endif
