/* The sign-in screen: a pane for each player, with the free profiles and the ways into an account.
 */
#ifndef GUIDE_SCREENS_SIGN_IN_H
#define GUIDE_SCREENS_SIGN_IN_H

#include "guide/screens/guide.h"

/* Makes the screen for the first players, or for the next ones if all of those are signed in. */
struct screen sign_in_screen(const struct session *session, uint32_t panes);
struct screen sign_in_screen_for(uint32_t player);

void sign_in_act(struct action_context *context);

/* Moves on to an open pane after a sign-in. Returns false once none is left. */
bool sign_in_go_on(struct sign_in *sign_in, const struct session *session);

/* Returns what the host is to find out as the screen opens. */
struct effect sign_in_opening_effect(const struct session *session);

enum {
    KEPT_ACCOUNTS_MAX = 8,
    SIGN_IN_ROWS_MAX = KEPT_ACCOUNTS_MAX + PLAYLOG_PROFILES_MAX + 4,
};

/* Each open pane has these rows. */
struct sign_in_rows {
    struct sign_in_choice {
        enum guide_action meaning; /* of accepting it */
        uint32_t number;           /* in the roster, or among the kept accounts */
    } choices[SIGN_IN_ROWS_MAX];
    struct extent extent;
};

struct sign_in_rows sign_in_rows(const struct sign_in *sign_in, const struct session *session);

/* Returns whether local profiles are among the rows. */
static inline bool sign_in_has_profiles(const struct sign_in *sign_in,
                                        const struct session *session)
{
    return session_has_profiles(session) && !sign_in->offers_guests;
}

/* Returns the field's text without the spaces around it. */
struct span trimmed_name(const struct editor *field);

#endif
