/* Numeric IPv4 and IPv6 addresses. */
#ifndef SERVICE_TRANSPORT_NET_ADDRESS_H
#define SERVICE_TRANSPORT_NET_ADDRESS_H

#include <netinet/in.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/socket.h>

union socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
};

/* Reads a numeric address. Returns false if the text is not one. */
bool address_parse(const char *text, uint16_t port, union socket_address *address);
socklen_t address_size(const union socket_address *address);
uint16_t address_port(const union socket_address *address);
void address_set_port(union socket_address *address, uint16_t port);
bool address_is_loopback(const union socket_address *address);

/* Returns the address without its port. IPv4 is mapped into IPv6. */
struct in6_addr address_host(const union socket_address *address);

/* Returns what limits by address count: an IPv4 address, or the /64 of an IPv6 address. */
struct in6_addr host_for_limits(struct in6_addr host);

#endif
