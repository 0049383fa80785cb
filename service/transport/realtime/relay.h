/* The WebSocket that carries datagrams between the machines of a match. */
#ifndef SERVICE_TRANSPORT_REALTIME_RELAY_H
#define SERVICE_TRANSPORT_REALTIME_RELAY_H

#include "service/transport/realtime/websocket.h"

extern const struct endpoint relay_endpoint;

#endif
