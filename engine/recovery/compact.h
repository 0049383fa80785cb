/* Compaction tidies a store while games may be running on it. */
#ifndef ENGINE_RECOVERY_COMPACT_H
#define ENGINE_RECOVERY_COMPACT_H

#include "io/log/log.h"

struct compaction {
    uint64_t packed_events;
    uint64_t snapshot_position; /* It is 0 for an empty log, which needs no snapshot. */
    bool is_erasure_waiting;    /* An erasure cannot be finished while a session runs. */
};

/* Packs every commit, finishes erasures, scrubs the file and writes a snapshot. No hash changes. */
playlog_result compact_store(struct log *log, struct compaction *compaction, playlog_error *error);

#endif
