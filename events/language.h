/* Matches a player's language with those that a text comes in, by BCP 47 tags and CLDR's rules. */
#ifndef EVENTS_LANGUAGE_H
#define EVENTS_LANGUAGE_H

#include "events/util/bytes.h"

/* A subtag that is neither stated nor known to be likely is empty. */
struct subtags {
    char code[4];   /* such as "zh" */
    char script[5]; /* such as "Hans" */
    char region[4]; /* such as "CN" or "419" */
};

struct language {
    struct span tag;
    struct subtags subtags;
    uint32_t distance_max; /* An untranslated text suits better than anything further away. */
};

#define LANGUAGE_UNSUITED UINT32_MAX

/* Splits a tag in any case of letters, with hyphens or underscores. Nothing is added or replaced.
 */
struct subtags subtags_of(struct span tag);

/* Borrows the tag, replaces an old code such as "iw", and adds the likely script and region. */
struct language language_of(struct span tag);

/*
 * Returns how far a translation's tag is from the wanted language: 0 for the same tag, and
 * LANGUAGE_UNSUITED if the untranslated text, which counts as American English, is the better one.
 */
uint32_t language_distance(const struct language *wanted, struct span offered);

#endif
