/* The system Guide: a rail of pages beside the page that is open. */
#ifndef GUIDE_SCREENS_SYSTEM_H
#define GUIDE_SCREENS_SYSTEM_H

#include "guide/screens/guide.h"

/* Whose Guide it is. */
struct owner {
    const struct viewer *viewer;
    const struct seat *seat;
    const struct system_guide *system; /* NULL for a toast */
};

static inline struct owner owner_of_screen(const struct screen *screen, const struct viewer *viewer)
{
    return (struct owner){viewer, player_seat(viewer->session, screen->player), &screen->system};
}

/* The number of the seat; 0 once it has signed out. */
static inline uint32_t owner_gamer(struct owner owner)
{
    return owner.seat->is_signed_in ? owner.viewer->session->players[owner.seat->player] : 0;
}

static inline struct decoder owner_rows(struct owner owner, enum service_call list)
{
    return remote_rows(owner.viewer->session, owner_gamer(owner), list);
}

static inline playlog_privileges owner_privileges(struct owner owner)
{
    return seat_privileges(owner.viewer->session, owner_gamer(owner));
}

static inline bool is_owners_gamertag(struct owner owner, struct span gamertag)
{
    return span_equal_ignoring_case(span_of(owner.seat->gamertag), gamertag);
}

/* An account's profile on its server. It is zero until that has come. */
struct profile_row_event owner_profile(struct owner owner);

struct rail {
    const enum page_id *pages;
    uint32_t count;
};

struct rail system_rail(const struct seat *seat);

/* Where on the rail the open page is, or the one that it was reached from. */
uint32_t system_rail_stop(struct owner owner);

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

/* Puts the screen up, for a game's call. */
void system_open(struct turn *turn, uint32_t player, playlog_guide_page page);

/* Wishes for what the page that has just been opened needs of the server. */
void system_arrive(struct turn *turn);

/* For a page: goes to another, with the focus on this row. */
void system_go(struct turn *turn, enum page_id page, uint32_t row);
void system_go_back(struct turn *turn);

/* For a page. Each refuses while the server has yet to answer the last errand. */
bool system_send(struct turn *turn, enum wish wish);
void system_send_act(struct turn *turn, playlog_social_action act, uint32_t value);
bool system_ask(struct turn *turn, enum question_id question);

#endif
