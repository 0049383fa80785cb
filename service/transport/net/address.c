#include "service/transport/net/address.h"

#include <arpa/inet.h>
#include <string.h>

enum {
    MAPPED_V4_AT = 12,
    NETWORK_PREFIX_SIZE = 8,
};

bool address_parse(const char *text, uint16_t port, union socket_address *address)
{
    if (strchr(text, ':')) {
        address->v6 = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons(port)};
        return inet_pton(AF_INET6, text, &address->v6.sin6_addr) == 1;
    }
    address->v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(port)};
    return inet_pton(AF_INET, text, &address->v4.sin_addr) == 1;
}

static bool is_v6(const union socket_address *address)
{
    return address->any.sa_family == AF_INET6;
}

socklen_t address_size(const union socket_address *address)
{
    return is_v6(address) ? sizeof address->v6 : sizeof address->v4;
}

uint16_t address_port(const union socket_address *address)
{
    return ntohs(is_v6(address) ? address->v6.sin6_port : address->v4.sin_port);
}

void address_set_port(union socket_address *address, uint16_t port)
{
    *(is_v6(address) ? &address->v6.sin6_port : &address->v4.sin_port) = htons(port);
}

bool address_is_loopback(const union socket_address *address)
{
    struct in6_addr host = address_host(address);
    if (IN6_IS_ADDR_V4MAPPED(&host)) return host.s6_addr[MAPPED_V4_AT] == IN_LOOPBACKNET;
    return IN6_IS_ADDR_LOOPBACK(&host);
}

struct in6_addr address_host(const union socket_address *address)
{
    if (is_v6(address)) return address->v6.sin6_addr;
    struct in6_addr host = {0};
    host.s6_addr[MAPPED_V4_AT - 2] = 0xff;
    host.s6_addr[MAPPED_V4_AT - 1] = 0xff;
    memcpy(host.s6_addr + MAPPED_V4_AT, &address->v4.sin_addr, sizeof address->v4.sin_addr);
    return host;
}

struct in6_addr host_for_limits(struct in6_addr host)
{
    if (!IN6_IS_ADDR_V4MAPPED(&host))
        memset(host.s6_addr + NETWORK_PREFIX_SIZE, 0, sizeof host - NETWORK_PREFIX_SIZE);
    return host;
}
