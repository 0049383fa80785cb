/*
 * The course of a match: members come and go, and games start and end. For its fold, which has made
 * room for their members and notices.
 */
#ifndef ENGINE_SESSION_MATCH_COURSE_H
#define ENGINE_SESSION_MATCH_COURSE_H

#include "engine/session/match/match.h"

void match_tell(struct session *session, int kind, uint32_t subject);
void match_tell_outcome(struct session *session, int kind, playlog_result result);
struct member *match_member_at(struct matches *matches, uint32_t ordinal);
void match_admit(struct session *session, struct member member);

/* Nobody leaves a local match but with all the others, so its ordinals have no gaps. */
void match_admit_seat(struct session *session, uint32_t seat);

void match_dismiss(struct session *session, uint32_t ordinal);

/* Sets the flags of the ordinals in `which`. */
void match_set_ready(struct matches *matches, uint32_t which, uint32_t ready);

void match_reset_ready(struct matches *matches);
void match_drop_held(struct matches *matches);
void match_finish_game(struct session *session);
void match_follow_host(struct session *session, bool plays);

/*
 * The directory and the host both tell of a game's start and end, and either may be first. A read
 * that shows no change hides none: the host may still tell of an end and a start before it.
 */
void match_follow_revision(struct session *session, uint32_t revision, bool plays);

void match_lose(struct session *session, playlog_result cause);

#endif
