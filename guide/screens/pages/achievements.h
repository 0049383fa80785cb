/* The list of achievements, and the page of one. */
#ifndef GUIDE_SCREENS_PAGES_ACHIEVEMENTS_H
#define GUIDE_SCREENS_PAGES_ACHIEVEMENTS_H

#include "guide/screens/system.h"

/* This is an achievement as one gamer sees it. */
struct shown_achievement {
    struct achievement_definition_event definition;
    struct attainment attainment;
    struct rarity rarity;
    playlog_ticks age; /* of the award */
    bool is_secret;
    bool is_listed; /* It has a score. */
};

/* Returns whether the title or its server lists the achievements, with their scores. */
bool achievements_are_listed(struct owner owner);

/* These count the achievements and return one. They are numbered in the catalog's order, or else
 * the server's. With neither, they are the gamer's awards, latest first. */
uint32_t achievements_count(struct owner owner);
struct shown_achievement achievements_at(struct owner owner, uint32_t number);

/* Returns the achievement with this key, even if no list has it. */
struct shown_achievement achievements_by_key(struct owner owner, struct span key);

/* Finds the numbers of those earned last, and then of some to earn next. Returns how many. */
uint32_t achievements_featured(struct owner owner, uint32_t *numbers, uint32_t wanted);

/* These add up the scores of all listed achievements, and of those that the owner has earned. */
int64_t achievements_possible_score(struct owner owner);
uint32_t achievements_earned_score(struct owner owner);

#endif
