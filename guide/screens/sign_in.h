/* The sign-in screen: a pane for each player, with the profiles that are free. */
#ifndef GUIDE_SCREENS_SIGN_IN_H
#define GUIDE_SCREENS_SIGN_IN_H

#include "guide/screens/guide.h"

/* Makes the screen for the first players, or for the next ones if all of those are signed in. */
struct screen sign_in_screen(const struct session *session, uint32_t panes);
struct screen sign_in_screen_for(uint32_t player);

void sign_in_act(struct action_context *context);

/* Moves on to an open pane after a sign-in. Returns false once none is left. */
bool sign_in_go_on(struct sign_in *sign_in, const struct session *session);

/* Each open pane lists these profiles, and then "new profile" if the roster has room. With a
 * service it lists "account" instead, and perhaps "guest". */
struct free_profiles {
    uint32_t count;
    uint8_t numbers[PLAYLOG_PROFILES_MAX]; /* in the roster */
    struct extent extent;
};

struct free_profiles sign_in_rows(const struct sign_in *sign_in, const struct session *session);

/* Returns the field's text without the spaces around it. */
struct span trimmed_name(const struct editor *field);

#endif
