/* One sending of a call, and what to make of its outcome. */
#ifndef IO_NET_CONTROL_ATTEMPT_H
#define IO_NET_CONTROL_ATTEMPT_H

#include "io/net/control/call.h"

/* Its accounts all have tokens. The call is then in flight, or answered. */
void attempt_begin(struct connection *connection, struct call *call);

/* Its transfer has ended. The call is then answered, or waits to be sent again. */
void attempt_conclude(struct connection *connection, struct call *call);

/* Accepts a call that is not in flight. */
void attempt_abandon(struct connection *connection, struct call *call);

#endif
