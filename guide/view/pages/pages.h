/* What the drawings of the pages in guide/pages.h have in common. */
#ifndef GUIDE_VIEW_PAGES_PAGES_H
#define GUIDE_VIEW_PAGES_PAGES_H

#include "guide/screens/pages/achievements.h"
#include "guide/view/widgets.h"

/* A page draws into `body`. It may change the title, and cut room off the right of the heading. */
struct page_frame {
    enum page_id id;
    struct owner owner;
    struct span title;
    struct box heading;
    struct box body;
    struct rows rows;
    enum phrase accept; /* The page may change this hint. PHRASE_COUNT shows none. */
};

#define DECLARE_DRAWING(id, file, rules, draw, ...) \
    void draw(struct ui *ui, struct page_frame *page);
PAGES(DECLARE_DRAWING)

/* Draws an arrow at each end of a choice's box, and returns the room between them. */
struct box draw_arrows(struct ui *ui, struct box box, struct list_row row);

/* Says why the server has sent nothing. With PLAYLOG_OK, it says that the answer is awaited. */
void draw_unanswered(struct ui *ui, struct box box, playlog_result outcome);

/* Says in the page's body that it is empty, or that its online list has never come. */
void draw_empty_page(struct ui *ui, const struct page_frame *page);

/* Draws a menu at the bottom of its page, and returns the room above it. */
struct box draw_menu(struct ui *ui, struct page_frame *page);

/* Returns the cache, with the owner's totals and outbox count filled in. */
const struct ui_cache *read_totals(struct ui *ui, struct owner owner);

/* These return the rows of the chosen board, or NULL, and a board's title with its mode. */
const playlog_page *read_board(struct ui *ui, struct owner owner);
struct span say_board(struct ui *ui, const playlog_page *board);

/* These draw an achievement's picture, in grey unless it is lit; its progress, as a bar with
 * numbers on one line; and its whole row, on a card that is at least 60 units high. */
void draw_achievement_picture(struct ui *ui, struct box box,
                              const struct shown_achievement *achievement, bool is_lit);
void draw_achievement_progress(struct ui *ui, struct box box,
                               const struct shown_achievement *achievement);
void draw_achievement_row(struct ui *ui, struct box box,
                          const struct shown_achievement *achievement);

#endif
