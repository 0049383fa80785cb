/* The pages of the system Guide. */
#ifndef GUIDE_VIEW_PAGES_PAGES_H
#define GUIDE_VIEW_PAGES_PAGES_H

#include "guide/screens/system.h"
#include "guide/view/widgets.h"

struct page_frame {
    struct owner owner;
    struct span title;
    struct box heading; /* A page cuts what it likes off the right, and then draws its heading. */
    struct box body;
    struct rows rows;   /* It lacks only what draws a row. */
    enum phrase accept; /* The page may rename what accepting does; PHRASE_COUNT is nothing. */
};

typedef void page_drawer(struct stage *stage, struct page_frame *page);

page_drawer draw_home;
page_drawer draw_achievements;
page_drawer draw_achievement;
page_drawer draw_leaderboards;
page_drawer draw_game_content;
page_drawer draw_options;
page_drawer draw_portrait_options;
page_drawer draw_list;
page_drawer draw_gamer;
page_drawer draw_letter;
page_drawer draw_warning;

/* In place of what a server has not sent. With no failure yet, it is awaited. */
void draw_unanswered(struct stage *stage, struct box box, playlog_result outcome);

/* That, if an account's list has never come. */
bool draw_if_list_is_missing(struct stage *stage, struct box box, struct owner owner,
                             enum service_call list);

void draw_heading(struct stage *stage, struct page_frame *page, struct span title);

struct award_totals read_totals(struct stage *stage, struct owner owner);

/* The page of the board that the Guide is on. NULL if there is no board. */
const playlog_page *read_board(struct stage *stage, struct owner owner);
struct span say_board(struct stage *stage, const playlog_page *board);

#endif
