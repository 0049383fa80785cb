/* The system Guide: a rail of pages beside the page that is open. */
#ifndef GUIDE_SCREENS_SYSTEM_H
#define GUIDE_SCREENS_SYSTEM_H

#include "guide/screens/guide.h"

/* Whose Guide it is. */
struct owner {
    const struct viewer *viewer;
    const struct seat *seat;
};

static inline struct owner owner_of_screen(const struct screen *screen, const struct viewer *viewer)
{
    return (struct owner){viewer, player_seat(viewer->session, screen->player)};
}

/* A new page is an id, one of these, and a row in the tables of system.c and of its view. */
struct page_rules {
    /* The rows that its list moves through. With none, the focus stays on the rail. */
    struct extent (*extent)(struct owner owner, enum page_id page);
    /* Sees each action first, once a click has moved the focus. False leaves it to the list. */
    bool (*act)(struct turn *turn, struct owner owner);
};

struct screen system_screen(uint32_t player, enum page_id page);
void system_act(struct turn *turn);

struct extent system_extent(struct owner owner, enum page_id page);

/* The page on the rail that is open, or that the open one was reached from. */
static inline enum page_id system_rail_page(const struct system_guide *system)
{
    return system->place.page < RAIL_PAGES ? system->place.page : system->parent.page;
}

/* For a page: goes to another, with the focus on this row. */
void system_go(struct turn *turn, enum page_id page, uint32_t row);

#endif
