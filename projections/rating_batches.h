/*
 * A batch is the waiting ratings that go in one commit of CNA's. One that holds a sum is recorded
 * before it is sent, so that whoever tries again sends the same ratings under the same request ID.
 */
#ifndef PROJECTIONS_RATING_BATCHES_H
#define PROJECTIONS_RATING_BATCHES_H

#include "projections/outbox.h"

/* Folds a `rating_batch`. Of two that race, the first in the log counts. */
void batch_fix(struct outbox *outbox, const struct rating_batch_event *batch);

/* Returns the next waiting rating that the receipt answers, or NULL. NULL starts a walk. */
const struct outbox_entry *batch_next_answered(const struct outbox *outbox,
                                               const struct batch_receipt_event *receipt,
                                               const struct outbox_entry *after);

/* Folds a `batch_receipt`. */
void batch_take_receipt(struct outbox *outbox, const struct batch_receipt_event *receipt);

#endif
