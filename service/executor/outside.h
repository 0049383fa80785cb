/* What the rules may ask of a clerk. Its context is the clerk. */
#ifndef SERVICE_EXECUTOR_OUTSIDE_H
#define SERVICE_EXECUTOR_OUTSIDE_H

#include "service/rules/call.h"

extern const struct outside executor_outside;

/* Ignores case. 0 if no account has it. */
gamer_id find_username(void *context, struct span username);

#endif
