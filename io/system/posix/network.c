#include "io/system/network.h"

#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <string.h>

uint32_t broadcast_addresses(uint32_t *addresses, uint32_t count_max)
{
    const unsigned wanted = IFF_UP | IFF_BROADCAST;
    struct ifaddrs *all = NULL;
    uint32_t count = 0;
    if (getifaddrs(&all) != 0) return 0;
    for (const struct ifaddrs *it = all; it && count < count_max; it = it->ifa_next) {
        if ((it->ifa_flags & wanted) != wanted || !it->ifa_addr || !it->ifa_netmask ||
            it->ifa_addr->sa_family != AF_INET)
            continue;
        /* The system takes this for a broadcast, even on an interface that was given none. */
        struct sockaddr_in own;
        struct sockaddr_in mask;
        memcpy(&own, it->ifa_addr, sizeof own);
        memcpy(&mask, it->ifa_netmask, sizeof mask);
        addresses[count++] = ntohl(own.sin_addr.s_addr | ~mask.sin_addr.s_addr);
    }
    freeifaddrs(all);
    return count;
}

void socket_keep_from_children(uintptr_t socket)
{
    fcntl((int)socket, F_SETFD, FD_CLOEXEC);
}
