/* The first page: tiles that lead to other pages, and a few achievements below them. */
#ifndef GUIDE_SCREENS_PAGES_HOME_H
#define GUIDE_SCREENS_PAGES_HOME_H

#include "guide/screens/system.h"

enum {
    HOME_TILES = 2,
    HOME_FEATURED = 3,
};

/* The page's rows are the tiles, the featured achievements, and the way to the avatar editor. */
struct home_rows {
    enum page_id tiles[HOME_TILES];
    uint32_t tile_count;
    uint32_t featured[HOME_FEATURED];
    uint32_t featured_count;
    uint32_t avatar_row; /* It is NO_ITEM if there is none. */
};

struct home_rows home_rows_of(struct owner owner);

#endif
