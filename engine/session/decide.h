/*
 * The rules that accept or refuse each call. A decider reads the session and changes only the
 * call.
 */
#ifndef ENGINE_SESSION_DECIDE_H
#define ENGINE_SESSION_DECIDE_H

#include "engine/session/session.h"

playlog_result decide(const struct session *session, struct input *call);

#endif
