/* What each account has chosen in the Guide. Its latest event is kept. */
#ifndef PROJECTIONS_PREFERENCES_H
#define PROJECTIONS_PREFERENCES_H

#include "events/event.h"
#include "events/util/index.h"

/* A zeroed struct holds no preferences. */
struct preferences {
    ARRAY(struct account_preferences_event) all; /* Each `seat` is 0. */
};

/* Returns a gamer's preferences, or the defaults, which are zero, if none were chosen. */
struct account_preferences_event preferences_of(const struct preferences *preferences,
                                                gamer_id gamer);

/* Replaces the preferences of the event's gamer. Returns false if memory ran out. */
bool preferences_set(struct preferences *preferences, struct account_preferences_event chosen);

void preferences_remove_gamer(struct preferences *preferences, gamer_id gamer);

#endif
