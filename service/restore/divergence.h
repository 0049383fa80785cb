/* What has happened in a server's store since it parted from a backup. */
#ifndef SERVICE_RESTORE_DIVERGENCE_H
#define SERVICE_RESTORE_DIVERGENCE_H

#include "engine/recovery/salvage.h"

struct later_revocation {
    uint32_t title;
    struct buffer event; /* It is encoded. */
};

/* Start from zero. The backup may have gone on since they parted, too. */
struct divergence {
    struct log *log;
    uint64_t fork; /* Both logs have the same history up to this position. */
    struct state before;
    struct state after;
    struct digest head;
    bool has_gaps;            /* Damage has taken some of the events after the fork. */
    struct names note_hashes; /* These notes were added after the fork, though some have gone. */
    ARRAY(struct later_revocation) revocations;
};

/*
 * Compares `log`, which must outlast the result, with a backup. `salvage` has the losses of a log
 * that has just been salvaged. Free the result in any case.
 * Errors: PLAYLOG_INVALID_OPERATION (they have no history in common), and those of reading.
 */
playlog_result divergence_read(struct log *log, const struct salvage_report *salvage,
                               struct log *backup, struct divergence *divergence,
                               playlog_error *error);
void divergence_free(struct divergence *divergence);

#endif
