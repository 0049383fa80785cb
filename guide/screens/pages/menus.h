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

/* Each of these adds one kind of action to `menu`. */
#define OFFER(menu, ...) ((menu)->actions[(menu)->count++] = (struct menu_action){__VA_ARGS__})
#define OFFER_EFFECT(menu, label, ...) \
    OFFER(menu, label, MENU_SEND, .effect = {.kind = __VA_ARGS__})
#define OFFER_SOCIAL(menu, label, act) \
    OFFER_EFFECT(menu, label, EFFECT_SOCIAL, .social.action = (act))
#define OFFER_LINK(menu, label, to) OFFER(menu, label, MENU_OPEN, .link.page = (to))
#define OFFER_FORM(menu, label, id) OFFER(menu, label, MENU_FORM, .form = (id))

/* Every menu shares these rules, and adds the function that fills it. */
uint32_t menu_count_rows(struct owner owner, enum page_id page);
void menu_accept(struct action_context *context, struct owner owner, uint32_t row);
uint64_t menu_key_of_row(struct owner owner, enum page_id page, uint32_t row);
uint32_t menu_row_of_key(struct owner owner, const struct page_place *place);
#define MENU_RULES                                                         \
    menu_count_rows, .accept = menu_accept, .key_of_row = menu_key_of_row, \
                     .row_of_key = menu_row_of_key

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
