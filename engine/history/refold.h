/* Folding a log again, after an event that changes what earlier ones mean. */
#ifndef ENGINE_HISTORY_REFOLD_H
#define ENGINE_HISTORY_REFOLD_H

#include "io/log/log.h"
#include "projections/state.h"

/* Fills the empty `again` with the state at the position of `outdated`. Free it in any case. */
playlog_result refold(struct log *log, const struct state *outdated, struct state *again,
                      playlog_error *error);

/* The order in which commits count: by stamp, then by identity. In one store, that of the log. */
int commit_order(const struct commit *a, const struct commit *b);

#endif
