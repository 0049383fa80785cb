/* What has happened in a server's store since it parted from a backup. */
#ifndef SERVICE_RESTORE_DIVERGENCE_H
#define SERVICE_RESTORE_DIVERGENCE_H

#include "engine/recovery/salvage.h"

/* A short run of the events that change one title's progress, with their times corrected. */
struct later_facts {
    uint32_t title;
    struct encoder events;
};

/* These are the kinds of change that a restore does not carry over. */
enum undone_change {
    UNDONE_RATINGS,
    UNDONE_PROVISIONING,
    UNDONE_MINIMUM_VERSIONS,
    UNDONE_PROFILES,
    UNDONE_MESSAGES,
    UNDONE_UPLOADS,
    UNDONE_KINDS,
};

/* Start from zero. The backup may have gone on since they parted, too. */
struct divergence {
    struct log *log;
    uint64_t fork; /* Both logs have the same history up to this position. */
    struct state before;
    struct state after;
    struct state backup;
    struct digest head;
    bool has_gaps;            /* Damage has taken some of the events after the fork. */
    struct names note_hashes; /* These notes were added after the fork, though some have gone. */
    ARRAY(struct later_facts) runs;
    uint64_t undone[UNDONE_KINDS]; /* There were so many of each after the fork. */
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
