/* The WebSocket on which an account hears that something of its own has changed. */
#ifndef SERVICE_TRANSPORT_REALTIME_EVENT_CHANNEL_H
#define SERVICE_TRANSPORT_REALTIME_EVENT_CHANNEL_H

#include "service/transport/realtime/websocket.h"

extern const struct endpoint event_endpoint;

/* Tells every channel of the account. */
void event_channels_hint(struct http_server *transport, struct hint hint);

#endif
