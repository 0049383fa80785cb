/* What each gamer has chosen in the Guide that no roster holds. The latest events are kept. */
#ifndef PROJECTIONS_PREFERENCES_H
#define PROJECTIONS_PREFERENCES_H

#include "events/event.h"
#include "events/util/index.h"

enum {
    VOICE_MODES = 3 /* A playlog_voice_mode is below this. */
};

/* A zeroed struct holds no preferences. */
struct preferences {
    ARRAY(struct account_preferences_event) all; /* Each `seat` is 0. */
    ARRAY(struct voice_preference_event) voice;  /* So is each of these. */
};

/* Returns a gamer's preferences, or the defaults, which are zero, if none were chosen. */
struct account_preferences_event preferences_of(const struct preferences *preferences,
                                                gamer_id gamer);

/* Replaces the preferences of the event's gamer. Returns false if memory ran out. */
bool preferences_set(struct preferences *preferences, struct account_preferences_event chosen);

/* These do the same for a gamer's playlog_voice_mode. */
uint32_t preferred_voice_mode(const struct preferences *preferences, gamer_id gamer);
bool preferences_set_voice(struct preferences *preferences, struct voice_preference_event chosen);

void preferences_remove_gamer(struct preferences *preferences, gamer_id gamer);

#endif
