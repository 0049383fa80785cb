/* The transport of a build without online play. */
#include "io/net/transport.h"

static playlog_result refuse(const struct transport *transport,
                             const struct configuration *configuration, void **state,
                             playlog_error *error)
{
    (void)transport;
    (void)configuration;
    (void)state;
    return fail(error, PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE,
                "an endpoint is configured, but this build of playlog has no online play; "
                "clear the endpoint to play offline");
}

const struct transport default_transport = {.open = refuse};
