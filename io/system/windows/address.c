#include "io/system/address.h"

#include <ws2tcpip.h>

bool address_is_valid(enum address_kind kind, const char *text)
{
    struct in6_addr address;
    return inet_pton(kind == ADDRESS_IPV6 ? AF_INET6 : AF_INET, text, &address) == 1;
}
