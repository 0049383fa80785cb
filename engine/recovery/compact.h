/* Compaction tidies a store while games may be running on it. */
#ifndef ENGINE_RECOVERY_COMPACT_H
#define ENGINE_RECOVERY_COMPACT_H

#include "engine/corrections/forget.h"
#include "io/log/log.h"

struct compaction {
    uint64_t packed_events;
    uint64_t snapshot_position; /* It is 0 for an empty log, which needs no snapshot. */
};

/*
 * Packs every commit, finishes erasures as `erasures` asks, scrubs the file and writes a snapshot.
 * Earlier heads stay.
 */
playlog_result compact_store(struct log *log, struct erasures erasures,
                             struct compaction *compaction, playlog_error *error);

#endif
