#include "io/system/host.h"

#include <arpa/inet.h>

struct language_name host_language(void)
{
    return (struct language_name){""};
}

bool host_is_address(enum address_kind kind, const char *text)
{
    struct in6_addr address;
    return inet_pton(kind == ADDRESS_IPV6 ? AF_INET6 : AF_INET, text, &address) == 1;
}
