/* What the folds of a game's facts have in common. */
#ifndef PROJECTIONS_FOLDING_H
#define PROJECTIONS_FOLDING_H

#include "projections/state.h"

static const struct outcome damaged = {.result = PLAYLOG_DAMAGED};

static inline struct outcome changed_if(bool had_memory)
{
    return (struct outcome){.result = had_memory ? PLAYLOG_OK : PLAYLOG_NO_MEMORY,
                            .changed = had_memory};
}

/* Returns whether a fact about this gamer is to be folded. If not, `outcome` says why. */
static inline bool counts(const struct state *state, gamer_id gamer, struct outcome *outcome)
{
    bool is_known = gamer > 0 && gamer <= names_count(&state->gamers);
    if (is_known && !state_is_erased(state, gamer)) return true;
    *outcome = (struct outcome){.result = is_known ? PLAYLOG_NOT_FOUND : PLAYLOG_DAMAGED};
    return false;
}

#endif
