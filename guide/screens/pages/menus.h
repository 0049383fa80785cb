/* The pages about one gamer, message or invitation, with what can be done about it. */
#ifndef GUIDE_SCREENS_PAGES_MENUS_H
#define GUIDE_SCREENS_PAGES_MENUS_H

#include "guide/screens/system.h"

enum {
    MENU_ACTIONS_MAX = 12
};

struct menu {
    uint32_t count;
    struct menu_action actions[MENU_ACTIONS_MAX];
};

/* This is what the owner's lists say of the selected gamer. */
struct relation {
    struct event friend_row; /* as a friend, or else as a member of the party, or else zero */
    uint32_t friend_flags;
    bool is_self;
    bool is_blocked;
    bool is_in_party;
};

/* Returns the actions that a page offers at present. There is at least one. */
struct menu menu_of(struct owner owner, enum page_id page);

/* Looks the selected gamer up in the owner's lists. */
struct relation menus_relation(struct owner owner);

/* Finds the selected gamer in one of the owner's lists. */
bool menus_find_gamer(struct owner owner, enum service_call list, struct event *row);

/* Finds the selected message or invitation. Returns false once it has gone. */
bool menus_find_item(struct owner owner, struct event *row);

/* Returns whether the owner may see the selected gamer's profile. */
bool menus_may_view_profile(struct owner owner);

#endif
