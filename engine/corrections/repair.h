/* A game makes these repairs when it opens a store, before its own session starts. */
#ifndef ENGINE_CORRECTIONS_REPAIR_H
#define ENGINE_CORRECTIONS_REPAIR_H

#include "engine/history/history.h"

/*
 * Finishes the erasure of accounts, takes erased profiles out of a restored roster, and joins
 * namesakes. A repair that fails is left for the next opening. `state` is the log's, and is brought
 * up to date. Errors: those of folding.
 */
playlog_result repair_store(struct history history, const char *roster, struct state *state,
                            playlog_error *error);

#endif
