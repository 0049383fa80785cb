/* The list of local profiles, and its form as events. */
#ifndef EVENTS_ROSTER_H
#define EVENTS_ROSTER_H

#include "events/event.h"

enum {
    SETTING_CHOICES = 3 /* for the difficulty, the sensitivity and the camera */
};

#define SETTING_BIT(setting) (UINT32_C(1) << (setting))
#define COLOR_OPAQUE UINT32_C(0xff000000)

struct profile {
    char gamertag[PLAYLOG_PROFILE_NAME_MAX + 1];
    bool auto_sign_in;
    bool is_silent;
    bool reduces_motion;
    uint32_t portrait; /* a hex digit for each of its parts; 0 if it has none of its own */
    playlog_game_defaults defaults;
};

struct roster {
    uint32_t count;
    struct profile profiles[PLAYLOG_PROFILES_MAX];
};

/* `name` is a valid profile name. */
struct profile profile_named(struct span name);

uint32_t profile_get(const struct profile *profile, enum profile_setting setting);
bool setting_allows(enum profile_setting setting, uint32_t value);
void profile_set(struct profile *profile, enum profile_setting setting, uint32_t value);

/* Ignores case. NULL if there is none. */
const struct profile *roster_find(const struct roster *roster, struct span name);

static inline struct profile *roster_edit(struct roster *roster, struct span name)
{
    const struct profile *found = roster_find(roster, name);
    return found ? &roster->profiles[found - roster->profiles] : NULL;
}

void roster_drop(struct roster *roster, struct span name);

bool roster_equal(const struct roster *a, const struct roster *b);

/*
 * Gives the events that would set the roster, each without its gamer, who is `profile`.
 * `step` starts at 0.
 */
bool roster_next_event(const struct roster *roster, uint32_t *step, struct event *event,
                       const struct profile **profile);

/* `name` is that of the event's gamer. An event that makes no sense here is passed over. */
void roster_fold(struct roster *roster, const struct event *event, struct span name);

static inline bool is_roster_event(const struct event *event)
{
    return event->type == EVENT_roster_entry || event->type == EVENT_roster_preferences;
}

#endif
