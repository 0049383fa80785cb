/* Games repeat a call every frame. One that can change nothing is not recorded again. */
#ifndef ENGINE_SESSION_REPEATS_H
#define ENGINE_SESSION_REPEATS_H

#include "engine/session/session.h"

/* Returns whether a decided call is a repeat. If so, sets `awaits` as in struct submit_result. */
bool is_repeat(struct session *session, const struct input *call, uint64_t *awaits);

/* Returns whether an award that is not yet decided repeats one that was accepted. */
bool repeats_award(struct session *session, uint32_t seat, struct span key, uint64_t *awaits);

bool has_asked_for_award(const struct session *session, uint32_t seat, struct span key);
bool has_unsettled_award(const struct session *session);

/* Returns when the game last repeated an award in this session, or 0. */
playlog_ticks award_repeated_at(const struct session *session, uint32_t seat, struct span key);

/* Makes a refusal that has been recorded a repeat from now on. */
void remember_refusal(struct session *session, const struct input *call);

#endif
