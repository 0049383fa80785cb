/*
 * A store tells people on a server from its own profiles by their names. One of its accounts is the
 * gamertag, an @, and digits that stand for the endpoint, the title and the account. Anyone else
 * there, even a guest, is a stranger: the gamertag and an @.
 */
#ifndef EVENTS_REMOTE_NAMES_H
#define EVENTS_REMOTE_NAMES_H

#include "events/util/bytes.h"

enum {
    ACCOUNT_KEY_DIGITS = 12,
    SHOWN_GAMERTAG_MAX = 40,
};

struct remote_name {
    char text[SHOWN_GAMERTAG_MAX + 1 + ACCOUNT_KEY_DIGITS + 1];
};

/* Makes an account's name, or a stranger's if `key` is empty. It cuts an overlong gamertag. */
struct remote_name remote_name_of(struct span gamertag, struct span key);

bool is_account_name(struct span name);
bool is_stranger_name(struct span name);

/* Returns whether both names are one account's, perhaps from before and after a rename. */
bool is_same_account(struct span one, struct span other);

/* Returns the gamertag that a player is shown. A local profile's name stays as it is. */
struct span shown_gamertag(struct span name);

/* Does the same, but for a guest it returns the gamertag of the account that brought them. */
struct span owners_gamertag(struct span name);

#endif
