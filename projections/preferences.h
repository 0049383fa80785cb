/* What each account has chosen in the Guide, as the latest event that said so. */
#ifndef PROJECTIONS_PREFERENCES_H
#define PROJECTIONS_PREFERENCES_H

#include "events/event.h"
#include "events/util/index.h"

/* Zero is empty. */
struct preferences {
    ARRAY(struct account_preferences_event) all; /* with no seats */
};

/* The defaults, which are zero, for one who has chosen nothing. */
struct account_preferences_event preferences_of(const struct preferences *preferences,
                                                gamer_id gamer);

/* False if memory ran out. */
bool preferences_set(struct preferences *preferences, struct account_preferences_event chosen);

void preferences_remove_gamer(struct preferences *preferences, gamer_id gamer);

#endif
