/* libcurl with a clock that runs fast, so that a test need not sit through a connection's pauses.
 */
#ifndef TESTS_IO_NET_FAST_CLOCK_H
#define TESTS_IO_NET_FAST_CLOCK_H

#include "io/net/transport.h"

/* A test sets this variable to the factor for the connections that it opens afterwards. */
#define SPEEDUP_VARIABLE "PLAYLOG_ONLINE_SPEEDUP"

/* Returns the transport with that factor, or NULL, which selects the default, if none is set. */
const struct transport *fast_clock_transport(void);

#endif
