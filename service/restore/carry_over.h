/*
 * A restore must not undo who may sign in, whom they know, what they have earned, or what was taken
 * from them. So these changes are copied from the store that is replaced into the backup's copy.
 */
#ifndef SERVICE_RESTORE_CARRY_OVER_H
#define SERVICE_RESTORE_CARRY_OVER_H

#include "service/executor/executor.h"
#include "service/restore/divergence.h"

struct carried_over {
    uint32_t erasures;
    uint32_t new_accounts;
    struct names left_out; /* These new accounts have lost a note, or the backup has their name. */
};

/* Writes the changes with an executor of the copy. Errors: as executor_transact. */
playlog_result carry_over(const struct divergence *changes, struct executor *executor,
                          struct carried_over *carried, playlog_error *error);

#endif
