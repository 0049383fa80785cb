/* The routes of the port for health checks and metrics. */
#ifndef SERVICE_TRANSPORT_HTTP_DIAGNOSTICS_H
#define SERVICE_TRANSPORT_HTTP_DIAGNOSTICS_H

#include "service/transport/http/exchange.h"

extern const struct site diagnostics_site;

#endif
