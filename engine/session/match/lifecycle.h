/* How members come and go, and games start and end. The fold makes room for what these add. */
#ifndef ENGINE_SESSION_MATCH_LIFECYCLE_H
#define ENGINE_SESSION_MATCH_LIFECYCLE_H

#include "engine/session/match/match.h"

/* These add a notice about a member, which may be 0, and one that carries a result. */
void match_notify(struct session *session, playlog_notice_kind kind, playlog_member member);
void match_notify_result(struct session *session, playlog_notice_kind kind, playlog_result result);

/* Returns the member with this ordinal, or NULL. */
struct member *match_member_at(struct matches *matches, uint32_t ordinal);

/* These add a member of a networked match, add a seat to a local match, and remove a member. */
void match_add_member(struct session *session, struct member member);
void match_add_seat(struct session *session, uint32_t seat);
void match_remove_member(struct session *session, uint32_t ordinal);

/* These set the ready flags of the ordinals in `which`, and clear all flags for the host. */
void match_set_ready(struct matches *matches, uint32_t which, uint32_t ready);
void match_reset_ready(struct matches *matches);

/* Discards the ratings that are held for the end of the game. */
void match_drop_held(struct matches *matches);

/* Returns to the lobby, once the game's ratings have been written. */
void match_finish_game(struct session *session);

/* Starts or stops the game, as the host has. */
void match_follow_host(struct session *session, bool plays);

/*
 * Does the same, unless a later revision is known. The directory and the host both report a start
 * or an end, and either may be first. A revision that shows no change is not remembered, since the
 * host may still report an end and a start before it.
 */
void match_follow_revision(struct session *session, uint32_t revision, bool plays);

/* Ends the match for a cause other than the game's own leaving. */
void match_lose(struct session *session, playlog_result cause);

#endif
