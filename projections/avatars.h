/* The avatars of a store's accounts. A local profile's is in the roster. */
#ifndef PROJECTIONS_AVATARS_H
#define PROJECTIONS_AVATARS_H

#include "events/avatar.h"

struct account_avatar {
    gamer_id gamer;
    struct kept_avatar kept;
};

/* A zeroed struct holds no avatars. */
struct avatars {
    ARRAY(struct account_avatar) all; /* in order of each account's first event */
};

/* Returns what is kept of an account, which is zero if there is nothing. */
struct kept_avatar avatars_find(const struct avatars *avatars, gamer_id gamer);

/* Applies an `avatar_change` or an `account_avatar`. Returns false if memory ran out. */
bool avatars_fold(struct avatars *avatars, const struct event *event);

void avatars_remove_gamer(struct avatars *avatars, gamer_id gamer);

#endif
