/*
 * A roster that is restored must not bring back a profile, but an erased name cannot be kept to
 * compare with. So the store keeps a random id for each erasure, which its rosters list too, and
 * one byte of the name's hash. A roster that lacks the id is from before the erasure.
 */
#ifndef ENGINE_CORRECTIONS_ERASED_PROFILES_H
#define ENGINE_CORRECTIONS_ERASED_PROFILES_H

#include "events/util/names.h"
#include "io/error.h"

/* Notes a name that has just left the store's own roster, and the shared one unless that is NULL.
 */
playlog_result erased_profiles_add(const char *store, const char *shared_roster, struct span name,
                                   playlog_error *error);

/* If the roster is from before an erasure, removes its profile. None of `gamers` is removed. */
playlog_result erased_profiles_apply(const char *store, const char *roster,
                                     const struct names *gamers, playlog_error *error);

#endif
