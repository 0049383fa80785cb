/* The list of local profiles, and its form as events. */
#ifndef EVENTS_ROSTER_H
#define EVENTS_ROSTER_H

#include "events/event.h"

struct profile {
    char gamertag[PLAYLOG_PROFILE_NAME_MAX + 1];
    bool auto_sign_in;
    playlog_game_defaults defaults;
};

struct roster {
    uint32_t count;
    struct profile profiles[PLAYLOG_PROFILES_MAX];
};

/* `name` is a valid profile name. */
struct profile profile_named(struct span name);

/* Ignores case. NULL if there is none. */
const struct profile *roster_find(const struct roster *roster, struct span name);

void roster_drop(struct roster *roster, struct span name);

bool roster_equal(const struct roster *a, const struct roster *b);

/* All of the event but its gamer. */
struct roster_entry_event roster_entry_at(const struct roster *roster, uint32_t index);

/* `name` is that of the entry's gamer. An entry that makes no sense here is passed over. */
void roster_fold(struct roster *roster, const struct roster_entry_event *entry, struct span name);

#endif
