/* Games repeat a call every frame. One that can change nothing is not recorded again. */
#ifndef ENGINE_SESSION_REPEATS_H
#define ENGINE_SESSION_REPEATS_H

#include "engine/session/session.h"

/* Whether a decided call is a repeat. If so, `awaits` is set as in a receipt. */
bool is_repeat(struct session *session, const struct input *call, uint64_t *awaits);

/* The same for an award that has not been decided. Only one that was accepted can be found. */
bool repeats_award(const struct session *session, uint32_t seat, struct span key, uint64_t *awaits);

/* Makes a refusal that has been recorded a repeat from now on. */
void remember_refusal(struct session *session, const struct input *call);

#endif
