/* Matches as a game reads them. Each result is one allocation, or NULL if memory ran out. */
#ifndef ENGINE_VIEWS_MATCHES_H
#define ENGINE_VIEWS_MATCHES_H

#include "engine/session/match/match.h"

/* It needs an open match. */
playlog_match *view_match(const struct session *session);

/* Of an account's latest answers. */
playlog_listings *view_listings(const struct session *session, uint32_t seat);
playlog_invitations *view_invitations(const struct session *session, uint32_t seat);

#endif
