/* The roster is the list of local profiles. It is recorded as events. */
#ifndef EVENTS_ROSTER_H
#define EVENTS_ROSTER_H

#include "events/avatar.h"
#include "events/display_name.h"
#include "events/event.h"
#include "events/util/names.h"

enum {
    SETTING_CHOICES = 3 /* The difficulty, the sensitivity and the camera each have this many. */
};

#define SETTING_BIT(setting) (UINT32_C(1) << (setting))
#define DISPLAY_NAME_BIT SETTING_BIT(SETTING_COUNT)
#define AVATAR_BIT SETTING_BIT(SETTING_COUNT + 1)
#define COLOR_OPAQUE UINT32_C(0xff000000)

struct profile {
    char gamertag[PLAYLOG_PROFILE_NAME_MAX + 1];
    bool auto_sign_in;
    bool is_silent;
    bool reduces_motion;
    uint32_t portrait; /* Release one gave it a hex digit for each part. Otherwise it is 0. */
    struct kept_avatar avatar;
    playlog_game_defaults defaults;
    struct display_name name; /* It has an event of its own, and is in none of the roster's. */
};

struct roster {
    uint32_t count;
    struct profile profiles[PLAYLOG_PROFILES_MAX];
};

/* Returns a profile with default settings. `name` must be a valid profile name. */
struct profile profile_named(struct span name);

/* Returns how a profile of the roster looks. */
static inline struct avatar profile_avatar(const struct profile *profile)
{
    return avatar_shown(&profile->avatar, profile->portrait, span_of(profile->gamertag));
}

/* These read, validate and change one setting, each as a number. */
uint32_t profile_get(const struct profile *profile, enum profile_setting setting);
bool setting_allows(enum profile_setting setting, uint32_t value);
void profile_set(struct profile *profile, enum profile_setting setting, uint32_t value);

/* These return the profile with this name in any case of letters, or NULL. */
const struct profile *roster_find(const struct roster *roster, struct span name);

static inline struct profile *roster_edit(struct roster *roster, struct span name)
{
    const struct profile *found = roster_find(roster, name);
    return found ? &roster->profiles[found - roster->profiles] : NULL;
}

/* Removes the profile with exactly this name. */
void roster_drop(struct roster *roster, struct span name);

bool roster_equal(const struct roster *a, const struct roster *b);

/*
 * Yields the events that would set the roster, each without its gamer, who is `profile`. Start
 * `step` at 0. Returns false after the last event.
 */
bool roster_next_event(const struct roster *roster, uint32_t *step, struct event *event,
                       const struct profile **profile);

/* Applies a roster event or an `avatar_change` whose gamer has this name, if that makes sense. */
void roster_fold(struct roster *roster, const struct event *event, struct span name);

static inline bool is_roster_event(const struct event *event)
{
    return event->type == EVENT_roster_entry || event->type == EVENT_roster_preferences ||
           event->type == EVENT_roster_avatar;
}

/* Finds a name among gamers' names, or returns 0. A profile's is the same name in any case. */
uint32_t gamers_find(const struct names *gamers, struct span name);

#endif
