/* A focus within rows of which only some are in view. */
#ifndef GUIDE_SCREENS_LIST_H
#define GUIDE_SCREENS_LIST_H

#include "events/vocabulary.h"

struct list {
    uint32_t focus;
    uint32_t top;
};

struct extent {
    uint32_t rows;
    uint32_t visible;
};

/* The list with its focus on a row that exists and is in view. Rows come and go under a list. */
struct list list_fit(struct list list, struct extent extent);

/* Up, down, a page or the wheel. Any other action does nothing. Whether it moved. */
bool list_move(struct list *list, struct extent extent, enum guide_action action);

#endif
