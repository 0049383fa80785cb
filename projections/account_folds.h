/* The folds of what an account sends to its server, and of what it hears back. */
#ifndef PROJECTIONS_ACCOUNT_FOLDS_H
#define PROJECTIONS_ACCOUNT_FOLDS_H

#include "projections/folding.h"

/* Queues an entry, with the identity, time and clock of the event that made it. */
struct outcome add_to_outbox(struct state *state, struct outbox_entry entry,
                             const struct event *event, struct origin origin);

/* Each of these folds the event of its name. */
struct outcome fold_clock_source(struct state *state, const struct clock_source_event *it,
                                 struct origin origin);
struct outcome fold_account_rating(struct state *state, const struct event *event,
                                   struct origin origin);
struct outcome fold_account_report(struct state *state, const struct event *event,
                                   struct origin origin);
struct outcome fold_receipt(struct state *state, const struct receipt_event *it);

/* Folds what an account's server has said in a sync. */
struct outcome fold_sync(struct state *state, const struct event *event, struct origin origin);

#endif
