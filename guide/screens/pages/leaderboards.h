/* The Leaderboards page shows one board, a page of rows at a time, starting around the player. */
#ifndef GUIDE_SCREENS_PAGES_LEADERBOARDS_H
#define GUIDE_SCREENS_PAGES_LEADERBOARDS_H

#include "guide/screens/system.h"

enum {
    BOARD_PAGE_ROWS = 9
};

/* A click on the selector has TARGET_ROW. These are the targets of the filters and the entries. */
enum {
    TARGET_FILTER = TARGET_ROW + 1,
    TARGET_ENTRY = TARGET_FILTER + FILTER_COUNT,
};

/* Returns whether the page has this filter. In a recording of 0.1.0 it has none. */
bool leaderboards_has_filter(struct owner owner, const playlog_page *page,
                             enum board_filter filter);

/* Returns whether the focus can go to the page's rows. In a recording of 0.1.0 it cannot. */
static inline bool leaderboards_has_row_focus(struct owner owner)
{
    return session_is_since(owner.viewer->session, "0.2.0");
}

/* Returns the owner's view, with the focus on something that this page has. */
struct board_view leaderboards_view(struct owner owner, const playlog_page *page);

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
