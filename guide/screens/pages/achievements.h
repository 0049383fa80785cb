/* The list of achievements, and the page of one. */
#ifndef GUIDE_SCREENS_PAGES_ACHIEVEMENTS_H
#define GUIDE_SCREENS_PAGES_ACHIEVEMENTS_H

#include "guide/screens/system.h"

extern const struct page_rules achievements_rules;

/* An achievement as one gamer sees it. */
struct trophy {
    struct achievement_definition_event definition;
    struct attainment attainment;
    bool is_secret;
    bool is_listed; /* It has a score. */
};

/* Whether the title or its server lists them, with their scores. */
bool has_trophy_list(struct owner owner);

/* They are numbered in the catalog's order, or else the server's. With neither, they are the
 * awards, latest first. */
uint32_t trophy_count(struct owner owner);
struct trophy trophy_at(struct owner owner, uint32_t number);

/* Whether the catalog has the key or not. */
struct trophy trophy_of_key(struct owner owner, struct span key);

/* The numbers of those earned last, and then of some to earn next. Returns how many it found. */
uint32_t trophies_of_note(struct owner owner, uint32_t *numbers, uint32_t wanted);

#endif
