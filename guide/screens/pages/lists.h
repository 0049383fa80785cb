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

    /* These have no row. */
    ENTRY_ADD_FRIEND,
    ENTRY_INVITE_RECIPIENTS,
    ENTRY_INVITE_TYPED,
    ENTRY_NEW_MESSAGE,
    ENTRY_INVITE_FRIENDS,
    ENTRY_PARTY_MATCHES,
    ENTRY_LEAVE_PARTY,
};

struct entry {
    enum entry_kind kind;
    struct event row;
};

extern const struct page_rules lists_rules;

/* It is of no kind past the end. */
struct entry lists_entry(struct owner owner, enum page_id page, uint32_t number);

/* Requests, invitations and unread messages. */
uint32_t lists_count_news(struct owner owner, enum page_id page);

/* Whether the row is one of those. */
bool is_news(const struct event *row);

#endif
