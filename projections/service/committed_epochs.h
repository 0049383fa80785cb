/* The committed epochs of the last day, each with just enough to judge a second commit. */
#ifndef PROJECTIONS_SERVICE_COMMITTED_EPOCHS_H
#define PROJECTIONS_SERVICE_COMMITTED_EPOCHS_H

#include "events/event.h"
#include "projections/service/expiring.h"

/* Returns an empty list. */
struct expiring_list committed_epochs_create(void);

/* Returns whether the epoch is committed, and has an id and a digest of 32 hex digits each. */
bool committed_epochs_can_hold(const struct epoch_event *epoch);

/* Adds such an epoch. Returns false if memory ran out. */
bool committed_epochs_add(struct expiring_list *epochs, const struct epoch_event *epoch);

struct epoch_copy {
    struct epoch_event epoch;
    char digest[32];
};

/* Returns the epoch with this id, written to `copy`, or NULL if none began within a day. */
const struct epoch_event *committed_epochs_find(const struct expiring_list *epochs, struct span id,
                                                int64_t now, struct epoch_copy *copy);

#endif
