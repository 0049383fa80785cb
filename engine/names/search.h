/*
 * Finds local profiles by name. Two names are the same if Unicode's NFKC_Casefold makes them so.
 * That takes a library's tables, so no pure code may call this.
 */
#ifndef ENGINE_NAMES_SEARCH_H
#define ENGINE_NAMES_SEARCH_H

#include "io/error.h"
#include "projections/state.h"

/* It borrows the gamertags from the roster and the state. Those of the roster come first. */
struct named_profiles {
    uint32_t count;
    struct span gamertags[PLAYLOG_PROFILES_MAX];
};

/* Lists the roster's profiles that are shown under a name, and those that only the store knows. */
struct named_profiles profiles_named(const struct state *stored, const struct roster *roster,
                                     struct span name);

/* Errors: PLAYLOG_INVALID_ARGUMENT if there are several, with their gamertags in the message. */
playlog_result named_profiles_check_unique(const struct named_profiles *found, struct span name,
                                           playlog_error *error);

/*
 * Returns the gamertag for a new profile. It follows from the name alone, unless the profile that
 * has that gamertag now goes by another name.
 */
struct derived_gamertag gamertag_for_name(const struct state *stored, const struct roster *roster,
                                          struct span name);

#endif
