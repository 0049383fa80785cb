/* The header of the PROXY protocol, by which a TCP balancer names its client. */
#ifndef SERVICE_TRANSPORT_NET_PROXY_HEADER_H
#define SERVICE_TRANSPORT_NET_PROXY_HEADER_H

#include "events/util/bytes.h"
#include "service/transport/net/address.h"

enum {
    PROXY_HEADER_MAX = 2048
};

/*
 * Reads a header of version 1 or 2 from a connection's first bytes, which the protocol has arrive
 * together. `size` is 0 if there is none. `client` is left alone unless the header names one.
 * Returns false if the header is malformed or cut short.
 */
bool proxy_header_read(struct span start, size_t *size, struct in6_addr *client);

#endif
