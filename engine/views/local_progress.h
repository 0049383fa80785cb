/* What the store's local profiles have earned, which an account may bring. */
#ifndef ENGINE_VIEWS_LOCAL_PROGRESS_H
#define ENGINE_VIEWS_LOCAL_PROGRESS_H

#include "engine/views/views.h"

struct bringable {
    uint32_t count;
    gamer_id profiles[PLAYLOG_PROFILES_MAX];
};

/* Lists the profiles that have progress which this account lacks, and no other has brought. */
struct bringable view_bringable(const struct state *stored, gamer_id account);

/* Sums up a profile's progress. Its names last until the session's next event. */
playlog_local_profile view_local_profile(const struct session *session, gamer_id profile);

/* Returns whether the account's server has shown that it takes facts with their times. */
bool can_send_brought(const struct state *stored, gamer_id account);

/* Returns one allocation, or NULL without memory. */
playlog_local_progress *view_local_progress(const struct session *session, gamer_id account);

#endif
