/* Awards that follow from the catalog's stat rules. The rules are checked on stored stats only. */
#ifndef ENGINE_SESSION_UNLOCK_H
#define ENGINE_SESSION_UNLOCK_H

#include "engine/session/session.h"

/* Submits the awards that fall due after an event of this session has been folded. */
void unlock_after(struct session *session, enum event_type type);

#endif
