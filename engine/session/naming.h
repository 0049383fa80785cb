/* What the gamers of a session are called. Each result lasts until the session's next event. */
#ifndef ENGINE_SESSION_NAMING_H
#define ENGINE_SESSION_NAMING_H

#include "engine/session/session.h"

/* Returns a local profile's latest name, which the store may be yet to have. */
const struct display_name *session_profile_name(const struct session *session,
                                                struct span gamertag);

/* These return a display name, or else the gamertag. */
struct span profile_shown_name(const struct session *session, struct span gamertag);
struct span seat_shown_name(const struct session *session, const struct seat *seat);

/* Returns the display name among the rows of an answer about a profile, or else `gamertag`. */
struct span answered_name(struct decoder rows, struct span gamertag);

#endif
