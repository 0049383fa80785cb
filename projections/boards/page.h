/* Choosing the rows of one page of a board. */
#ifndef PROJECTIONS_BOARDS_PAGE_H
#define PROJECTIONS_BOARDS_PAGE_H

#include "projections/boards/board.h"

struct page_request {
    uint32_t start;
    uint32_t size;
    bool has_pivot; /* The page is centred on `pivot`, or is the first if that has no row. */
    gamer_id pivot;
    bool has_list; /* Only the listed gamers' rows count. They may repeat, or have none. */
    const gamer_id *list;
    uint32_t list_count;
    bool ranks_within_list;
};

struct ranked_row {
    uint32_t row;
    uint32_t rank;
};

struct page {
    uint32_t total;
    uint32_t start;
    ARRAY(struct ranked_row) rows;
};

/*
 * Selects a page of a board, which is NULL if it has no rows. Returns false if memory ran out.
 * Release the page with free(page.rows.items).
 */
bool page_select(struct board *board, const struct page_request *request, struct page *page);

#endif
