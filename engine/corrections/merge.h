/* Joining another copy of a store, such as a cloud save's, into this one. */
#ifndef ENGINE_CORRECTIONS_MERGE_H
#define ENGINE_CORRECTIONS_MERGE_H

#include "io/log/log.h"

#include <playlog/client.h>

struct merge_counts {
    uint64_t commits;
    uint64_t events;
    bool has_erasures; /* in the other log */
};

/*
 * Appends the commits of `other` that the client's store lacks, and makes them count. Blocks.
 * It may be run again after any failure. The message is the client's last error.
 * If `other` has erased someone, so has this store afterwards, and the erasure must be finished.
 */
playlog_result merge_log(playlog_client *client, struct log *other, struct merge_counts *counts);

#endif
