/* The routes of the port that games use. */
#ifndef SERVICE_TRANSPORT_HTTP_CONTROL_H
#define SERVICE_TRANSPORT_HTTP_CONTROL_H

#include "service/transport/http/exchange.h"

extern const struct site control_site;

#endif
