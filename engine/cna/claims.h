/*
 * Recovering true names from the stems of file names. A stem cannot be turned back, so every name
 * that is known is turned into its stem, and claims the file that has it.
 */
#ifndef ENGINE_CNA_CLAIMS_H
#define ENGINE_CNA_CLAIMS_H

#include "events/util/names.h"

/* The members are numbers in claims.claimants, or 0 for none. */
struct claim {
    uint32_t owner;
    uint32_t rival; /* a second name with the same stem */
};

/* Zero is empty. Running out of memory sets `failed`, which stays set. */
struct claims {
    struct names stems;
    ARRAY(struct claim) by_stem;
    struct names claimants;
    bool failed;
};

void claims_free(struct claims *claims);

/* Adds the stem of a file. All stems must be added before the first name is offered. */
void claims_expect(struct claims *claims, struct span stem);

/* These offer known names, which must be storable keys. One is kept only if a file has its stem. */
void claims_offer(struct claims *claims, struct span name);
void claims_offer_all(struct claims *claims, const struct names *names);

/* Returns the names that have claimed a stem. */
struct claim claims_find(const struct claims *claims, struct span stem);

#endif
