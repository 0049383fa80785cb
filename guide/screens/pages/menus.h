/* The pages about one gamer, message or invitation, with what can be done about it. */
#ifndef GUIDE_SCREENS_PAGES_MENUS_H
#define GUIDE_SCREENS_PAGES_MENUS_H

#include "guide/phrases.h"
#include "guide/screens/system.h"

enum {
    DEEDS_MAX = 9
};

enum deed_kind {
    DEED_ACT,  /* the playlog_social_action `subject` */
    DEED_WISH, /* `subject` */
    DEED_OPEN, /* the page `subject`, about the same gamer */
    DEED_WRITE,
    DEED_LEAVE,
};

struct deed {
    enum phrase label;
    enum deed_kind kind;
    uint32_t subject;
};

struct menu {
    uint32_t count;
    struct deed deeds[DEEDS_MAX];
};

/* What the owner's lists say of the page's gamer. */
struct relation {
    struct event friend_row; /* as a friend, or else as a member of the party, or else zero */
    uint32_t friend_flags;
    bool is_self;
    bool is_blocked;
    bool is_in_party;
};

extern const struct page_rules menus_rules;

struct menu menu_of(struct owner owner, enum page_id page);
struct relation menus_relation(struct owner owner);

/* The page's message or invitation. False once it has gone. */
bool menus_find_item(struct owner owner, struct event *row);

/* Goes to a page about the gamer of the screen's subject. */
void menus_open_gamer(struct turn *turn, enum page_id page);

bool menus_may_view_profile(struct owner owner);

#endif
