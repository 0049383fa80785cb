/* The focus and the scroll position of a list. */
#ifndef GUIDE_SCREENS_LIST_H
#define GUIDE_SCREENS_LIST_H

#include "events/vocabulary.h"

struct list_position {
    uint32_t focus;
    uint32_t top;
};

struct extent {
    uint32_t rows;
    uint32_t visible;
};

/* Moves the focus to a row that exists, and scrolls it into view. Rows may have come or gone. */
struct list_position list_fit(struct list_position list, struct extent extent);

/* Moves by a row, a page or the wheel, and ignores other actions. Returns whether it moved. */
bool list_move(struct list_position *list, struct extent extent, enum guide_action action);

/* Returns the next or the previous of `count` values, and wraps around at the ends. */
static inline uint32_t cycle(uint32_t value, uint32_t count, bool goes_back)
{
    return (value + (goes_back ? count - 1 : 1)) % count;
}

#endif
