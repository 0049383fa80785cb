#include "projections/boards/page.h"

#include <stdlib.h>

/* Sets the page's start and returns its length. `pivot_place` is NO_ITEM without a pivot row. */
static uint32_t place_page(const struct page_request *request, uint32_t pivot_place,
                           struct page *page)
{
    if (pivot_place != NO_ITEM && pivot_place > request->size / 2)
        page->start = pivot_place - request->size / 2;
    uint32_t left = page->start < page->total ? page->total - page->start : 0;
    return left < request->size ? left : request->size;
}

static bool select_from_all(const struct board *board, const struct page_request *request,
                            uint32_t pivot_row, struct page *page)
{
    const struct ranking *ranking = &board->ranking;
    page->total = board->rows.count;
    uint32_t pivot_place = pivot_row == NO_ITEM ? NO_ITEM : board_place(board, pivot_row);
    uint32_t count = place_page(request, pivot_place, page);
    if (!array_reserve(&page->rows, count)) return false;

    uint32_t rows[128];
    while (page->rows.count < count) {
        uint32_t place = page->start + page->rows.count;
        uint32_t chunk = count - page->rows.count;
        if (chunk > COUNT_OF(rows)) chunk = COUNT_OF(rows);
        ranking_range(ranking, place, chunk, rows);
        for (uint32_t i = 0; i < chunk; i++)
            array_push(&page->rows, (struct ranked_row){rows[i], place + i + 1});
    }
    return true;
}

static int compare_ranks(const void *left, const void *right)
{
    const struct ranked_row *a = left;
    const struct ranked_row *b = right;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static bool select_from_list(const struct board *board, const struct page_request *request,
                             uint32_t pivot_row, struct page *page)
{
    if (!array_reserve(&page->rows, request->list_count)) return false;
    struct ranked_row *listed = page->rows.items;
    uint32_t found = 0;
    for (uint32_t i = 0; i < request->list_count; i++) {
        uint32_t row = board_find(board, request->list[i]);
        if (row == NO_ITEM) continue;
        uint32_t place = board_place(board, row);
        listed[found++] = (struct ranked_row){row, place + 1};
    }
    if (found > 1) qsort(listed, found, sizeof *listed, compare_ranks);

    uint32_t pivot_place = NO_ITEM;
    for (uint32_t i = 0; i < found; i++) {
        if (page->total > 0 && listed[page->total - 1].row == listed[i].row) continue;
        if (listed[i].row == pivot_row) pivot_place = page->total;
        listed[page->total++] = listed[i];
        if (request->ranks_within_list) listed[page->total - 1].rank = page->total;
    }
    page->rows.count = place_page(request, pivot_place, page);
    for (uint32_t i = 0; i < page->rows.count; i++)
        listed[i] = listed[page->start + i];
    return true;
}

bool page_select(struct board *board, const struct page_request *request, struct page *page)
{
    *page = (struct page){.start = request->has_pivot ? 0 : request->start};
    if (!board) return true;
    if (!board_rank(board)) return false;
    uint32_t pivot_row = request->has_pivot ? board_find(board, request->pivot) : NO_ITEM;
    return request->has_list ? select_from_list(board, request, pivot_row, page)
                             : select_from_all(board, request, pivot_row, page);
}
