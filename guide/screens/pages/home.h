/* The first page: two tiles that lead to other pages, and a few achievements below them. */
#ifndef GUIDE_SCREENS_PAGES_HOME_H
#define GUIDE_SCREENS_PAGES_HOME_H

#include "guide/screens/system.h"

enum {
    HOME_ACHIEVEMENTS_TILE,
    HOME_LEADERBOARDS_TILE,
    HOME_TILES,
    HOME_TROPHIES = 3,
};

extern const struct page_rules home_rules;

#endif
