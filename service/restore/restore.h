/* Puts a backup in the place of a server's store. */
#ifndef SERVICE_RESTORE_RESTORE_H
#define SERVICE_RESTORE_RESTORE_H

#include "service/restore/carry_over.h"

struct restore_report {
    struct verification backup;
    struct path replaced; /* The old store is kept here. It is empty if there was none. */
    bool has_carried_over;
    bool has_gaps; /* The old store was damaged, and some of its changes could not be read. */
    struct carried_over carried;
    uint64_t undone[UNDONE_KINDS];
};

/*
 * Restores the backup, which is only read. A failure leaves the store as it was. Free the names in
 * the report in any case.
 * Errors: PLAYLOG_INVALID_OPERATION (a server runs, the store is a node's copy, or it is no backup
 * of this server's store), PLAYLOG_NOT_FOUND, PLAYLOG_DAMAGED, PLAYLOG_STORAGE, PLAYLOG_NO_MEMORY.
 */
playlog_result restore_store(const char *backup, const char *store, struct restore_report *report,
                             playlog_error *error);

#endif
