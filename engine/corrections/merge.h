/* Joining another copy of a store, such as a cloud save's, into this one. */
#ifndef ENGINE_CORRECTIONS_MERGE_H
#define ENGINE_CORRECTIONS_MERGE_H

#include "engine/history/history.h"

struct merge_counts {
    uint64_t commits;
    uint64_t events;
    uint32_t erased;     /* So many of our gamers are erased, as the other log had erased them. */
    uint32_t successors; /* So many have played on since an erasure. See successors.h. */
    bool has_erasures;   /* in either log */
};

/*
 * Appends the commits of `theirs` that our log lacks, and makes them count, in a session with this
 * game version. It blocks, and may be run again after any failure. If the other log has erased
 * someone, so has ours afterwards. If either has, the caller must then call finish_erasures.
 */
playlog_result merge_store(struct history ours, struct log *theirs, const char *game_version,
                           struct merge_counts *counts, playlog_error *error);

#endif
