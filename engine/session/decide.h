/* The rules that accept or refuse each call. */
#ifndef ENGINE_SESSION_DECIDE_H
#define ENGINE_SESSION_DECIDE_H

#include "engine/session/session.h"

/* Fills in the rest of a call's event, or returns why it is refused. It changes only the call. */
playlog_result decide(const struct session *session, struct input *call);

#endif
