/* Listening sockets, and the caps that decide at once whether a connection may stay. */
#ifndef SERVICE_TRANSPORT_NET_LISTENER_H
#define SERVICE_TRANSPORT_NET_LISTENER_H

#include "service/transport/transport.h"

/* For SURFACE_CONTROL or SURFACE_DIAGNOSTICS. `address` gets the port that was bound. */
playlog_result listener_open(struct http_server *transport, enum surface surface,
                             union socket_address *address, playlog_error *error);

void listeners_close(struct http_server *transport);

#endif
