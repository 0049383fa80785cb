/*
 * Which gamers of a store are the person whom a name means. The name is a gamertag, or a full name
 * that tells namesakes apart: "Bob@local" for a local profile, or as in events/remote_names.h.
 */
#ifndef ENGINE_CORRECTIONS_PERSON_H
#define ENGINE_CORRECTIONS_PERSON_H

#include "events/util/names.h"
#include "io/error.h"

/* Returns the name to look for in a roster, which is the same without any "@local". */
struct span person_profile_name(struct span name);

/* Returns whether a stored name matches, ignoring case. A gamertag matches its guests too. */
bool person_has_name(struct span stored, struct span name);

/*
 * Returns whether a stored name is the person's. An account is also stored under its earlier
 * gamertags, and as a stranger wherever the server lists it among others.
 */
bool person_includes(const struct names *gamers, struct span name, struct span stored);

/*
 * Checks that the name means one person at most. `has_profile` says that a roster has it.
 * Errors: PLAYLOG_INVALID_ARGUMENT, with the full name of each.
 */
playlog_result person_check_unique(const struct names *gamers, struct span name, bool has_profile,
                                   playlog_error *error);

#endif
