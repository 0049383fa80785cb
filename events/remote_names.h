/*
 * How a store tells people on a server from its own profiles. One of its accounts is the gamertag,
 * an @, and digits that stand for the endpoint, the title and the account. Anyone else there, a
 * guest too, is the gamertag and an @.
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

/* `key` is empty for a stranger. A gamertag that is too long is cut. */
struct remote_name remote_name_of(struct span gamertag, struct span key);

bool is_account_name(struct span name);
bool is_stranger_name(struct span name);

/* What a player is shown. Any other name stays as it is. */
struct span shown_gamertag(struct span name);

#endif
