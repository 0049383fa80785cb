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
struct profile_row_event account_profile(const struct session *session, uint32_t seat);

static inline struct profile_row_event owner_profile(struct owner owner)
{
    return account_profile(owner.viewer->session, owner_gamer(owner));
}

/* The seat that asks the server on the owner's behalf: a guest has no credential. */
static inline uint32_t owner_account(struct owner owner)
{
    return seat_is_account(owner.seat) ? owner_gamer(owner)
                                       : remote_first_account(owner.viewer->session);
}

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
    /* If the server can change its rows: what tells one from the others, and which that is now. */
    uint64_t (*key_of_row)(struct owner owner, enum page_id page, uint32_t row);
    uint32_t (*row_of_key)(struct owner owner, const struct page_place *place);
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

/* Whether going back from here closes the Guide. */
static inline bool system_ends_here(const struct system_guide *system)
{
    return system->is_on_rail || (system->is_visit && system->depth <= 1);
}

/* Notes which row has the focus. */
void system_mark_focus(struct screen *screen, const struct viewer *viewer);

/* After the server may have changed the rows: a press must still mean what the player has seen. */
void system_keep_focus(struct screen *screen, const struct viewer *viewer);

/* For a page. Each refuses while the server has yet to answer the last errand. */
bool system_send(struct turn *turn, enum wish wish);
void system_send_act(struct turn *turn, playlog_social_action act, uint32_t value);
bool system_ask(struct turn *turn, enum question_id question);

#endif
