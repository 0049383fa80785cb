/* One board at a time, a page at a time, starting around the player. */
#ifndef GUIDE_SCREENS_PAGES_LEADERBOARDS_H
#define GUIDE_SCREENS_PAGES_LEADERBOARDS_H

#include "guide/screens/system.h"

enum {
    BOARD_PAGE_ROWS = 9
};

extern const struct page_rules leaderboards_rules;

/* It is not set if there is no board at all. */
struct board_choice leaderboards_current(struct owner owner);

/* For the rows in view. It points into `board`. */
playlog_query leaderboards_query(struct owner owner, const struct board_choice *board);

/* The server has yet to list the boards, or to send a page. */
bool leaderboards_are_awaited(struct owner owner);

/* What the page shows. NULL if there is no board, no answer or no memory. Release it with free().
 */
playlog_page *leaderboards_read(struct owner owner);

/* The row in the page that is the owner's; NULL if there is none. */
const playlog_entry *leaderboards_own_entry(struct owner owner, const playlog_page *page);

/* Where the last full page of that board starts. */
static inline uint32_t leaderboards_last_start(const playlog_page *page)
{
    return page->total > BOARD_PAGE_ROWS ? page->total - BOARD_PAGE_ROWS : 0;
}

#endif
