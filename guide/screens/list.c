#include "guide/screens/list.h"

static uint32_t clamp(int64_t value, int64_t low, int64_t high)
{
    if (value > high) value = high;
    return (uint32_t)(value < low ? low : value);
}

struct list_position list_fit(struct list_position list, struct extent extent)
{
    list.focus = clamp(list.focus, 0, (int64_t)extent.rows - 1);
    list.top = clamp(list.top, (int64_t)list.focus + 1 - extent.visible, list.focus);
    list.top = clamp(list.top, 0, (int64_t)extent.rows - extent.visible);
    return list;
}

bool list_move(struct list_position *list, struct extent extent, enum guide_action action)
{
    int64_t rows = action == ACTION_PAGE_UP || action == ACTION_PAGE_DOWN ? extent.visible : 1;
    if (action == ACTION_UP || action == ACTION_PAGE_UP || action == ACTION_SCROLL_UP)
        rows = -rows;
    else if (action != ACTION_DOWN && action != ACTION_PAGE_DOWN && action != ACTION_SCROLL_DOWN)
        return false;

    struct list_position moved = *list;
    moved.focus = clamp(list->focus + rows, 0, UINT32_MAX);
    if (action != ACTION_UP && action != ACTION_DOWN)
        moved.top = clamp(list->top + rows, 0, UINT32_MAX);
    moved = list_fit(moved, extent);
    bool has_moved = moved.focus != list->focus || moved.top != list->top;
    *list = moved;
    return has_moved;
}
