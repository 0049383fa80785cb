/* The sign-in screen: a pane for each player, with the profiles that are free. */
#ifndef GUIDE_SCREENS_SIGN_IN_H
#define GUIDE_SCREENS_SIGN_IN_H

#include "guide/screens/guide.h"

/* The panes are those of the first players, or if all of those are taken, of the next ones. */
struct screen sign_in_screen(const struct session *session, uint32_t panes);
struct screen sign_in_screen_for(uint32_t player);

void sign_in_act(struct turn *turn);

/* After anyone has signed in. False once no pane is left to fill. */
bool sign_in_go_on(struct sign_in *sign_in, const struct session *session);

/* What each open pane lists: these profiles, and then "new profile" if the roster has room.
 * With a service it lists "account" instead, and perhaps "guest". */
struct free_profiles {
    uint32_t count;
    uint8_t numbers[PLAYLOG_PROFILES_MAX]; /* in the roster */
    struct extent extent;
};

struct free_profiles sign_in_rows(const struct sign_in *sign_in, const struct session *session);

/* Without the spaces around it. */
struct span trimmed_name(const struct editor *field);

/* In any case of letters. */
bool is_name_signed_in(const struct session *session, struct span name);

#endif
