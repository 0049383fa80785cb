/* What a running session does when the store erases a gamer. */
#ifndef ENGINE_SESSION_ERASURE_H
#define ENGINE_SESSION_ERASURE_H

#include "engine/session/session.h"

/* Drops the gamer's profile, and marks their seats. Call it before the erasure is folded. */
void session_note_erasure(struct session *session, gamer_id gamer);

/* Returns the id of the erased gamer who was the last to sign in under this name, or 0. */
gamer_id session_erased_gamer(const struct session *session, struct span gamertag);

#endif
