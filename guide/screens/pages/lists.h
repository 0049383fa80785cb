/* The pages that list an account's people: friends, the party, recent players, and messages. */
#ifndef GUIDE_SCREENS_PAGES_LISTS_H
#define GUIDE_SCREENS_PAGES_LISTS_H

#include "guide/screens/system.h"

enum entry_kind {
    ENTRY_NONE,
    ENTRY_REQUEST, /* that has been received */
    ENTRY_ONLINE_FRIEND,
    ENTRY_OTHER_FRIEND, /* offline, or yet to accept */
    ENTRY_FRIEND,       /* online or not */
    ENTRY_BLOCKED,
    ENTRY_MEMBER,
    ENTRY_JOINABLE,
    ENTRY_RECENT,
    ENTRY_INVITATION,
    ENTRY_MESSAGE,

    /* These are commands, which have no row. */
    ENTRY_ADD_FRIEND,
    ENTRY_INVITE_RECIPIENTS,
    ENTRY_INVITE_TYPED,
    ENTRY_NEW_MESSAGE,
    ENTRY_INVITE_FRIENDS,
    ENTRY_PARTY_MATCHES,
    ENTRY_LEAVE_PARTY,
};

struct list_entry {
    enum entry_kind kind;
    const struct menu_action *command; /* NULL for an entry that has a row */
    struct event row;
};

/* Returns a page's entry with this number. Past the end, its kind is ENTRY_NONE. */
struct list_entry lists_entry(struct owner owner, enum page_id page, uint32_t number);

/* Returns whether the row is an open friend request or invitation, or an unread message. */
bool is_new_item(const struct event *row);

/* Counts such rows on a page, which need not be a list. */
uint32_t lists_count_new(struct owner owner, enum page_id page);

#endif
