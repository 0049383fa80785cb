/* The Account page, and the menus that it leads to. */
#ifndef GUIDE_SCREENS_PAGES_ACCOUNT_H
#define GUIDE_SCREENS_PAGES_ACCOUNT_H

#include "guide/screens/pages/menus.h"

/* Returns whether the server has told of the owner's account yet. */
static inline bool account_is_known(struct owner owner)
{
    return remote_latest(owner.viewer->session, owner_gamer(owner), CALL_GET_ACCOUNT)
        ->has_succeeded;
}

/* Returns what it has told, which is zero until then. */
struct account_row_event account_of_owner(struct owner owner);

/* Returns whether the screen shows codes, which only the host knows. */
bool account_shows_codes(const struct screen *screen);

#endif
