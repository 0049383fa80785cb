/* The Leaderboards page shows one board, a page of rows at a time, starting around the player. */
#ifndef GUIDE_SCREENS_PAGES_LEADERBOARDS_H
#define GUIDE_SCREENS_PAGES_LEADERBOARDS_H

#include "guide/screens/system.h"

enum {
    BOARD_PAGE_ROWS = 9
};

/* Returns the board that is shown, which is not set if there is no board at all. */
struct board_choice leaderboards_current(struct owner owner);

/* Returns the query for the rows in view. It points into `board`. */
playlog_query leaderboards_query(struct owner owner, const struct board_choice *board);

/* Returns whether the server has yet to list the boards, or to send a page. */
bool leaderboards_are_awaited(struct owner owner);

/* Returns the rows in view, to be freed, or NULL if there is no board, answer or memory. */
playlog_page *leaderboards_read(struct owner owner);

/* Returns the owner's row in the page, or NULL. */
const playlog_entry *leaderboards_own_entry(struct owner owner, const playlog_page *page);

/* Returns where the board's last full page starts. */
static inline uint32_t leaderboards_last_start(const playlog_page *page)
{
    return page->total > BOARD_PAGE_ROWS ? page->total - BOARD_PAGE_ROWS : 0;
}

#endif
