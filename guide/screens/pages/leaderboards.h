/* One board at a time, a page at a time, starting around the player. */
#ifndef GUIDE_SCREENS_PAGES_LEADERBOARDS_H
#define GUIDE_SCREENS_PAGES_LEADERBOARDS_H

#include "guide/screens/system.h"

enum {
    BOARD_PAGE_ROWS = 9
};

extern const struct page_rules leaderboards_rules;

/* What the page shows. NULL if there is no board at all, or no memory. Release it with free(). */
playlog_page *leaderboards_read(struct owner owner, const struct system_guide *system);

/* The row in the page that is the owner's; NULL if there is none. */
const playlog_entry *leaderboards_own_entry(struct owner owner, const playlog_page *page);

#endif
