#include "io/system/network.h"

#include <winsock2.h>
#include <ws2tcpip.h>

enum {
    INTERFACES_MAX = 64
};

uint32_t broadcast_addresses(uint32_t *addresses, uint32_t count_max)
{
    const u_long wanted = IFF_UP | IFF_BROADCAST;
    INTERFACE_INFO all[INTERFACES_MAX];
    DWORD size = 0;
    SOCKET asker = socket(AF_INET, SOCK_DGRAM, 0);
    if (asker == INVALID_SOCKET) return 0;
    if (WSAIoctl(asker, SIO_GET_INTERFACE_LIST, NULL, 0, all, sizeof all, &size, NULL, NULL) != 0)
        size = 0;
    closesocket(asker);

    uint32_t count = 0;
    for (size_t i = 0; i < size / sizeof *all && count < count_max; i++) {
        if ((all[i].iiFlags & (wanted | IFF_LOOPBACK)) != wanted) continue;
        u_long own = all[i].iiAddress.AddressIn.sin_addr.s_addr;
        u_long mask = all[i].iiNetmask.AddressIn.sin_addr.s_addr;
        addresses[count++] = (uint32_t)ntohl(own | ~mask);
    }
    return count;
}

void socket_keep_from_children(uintptr_t socket)
{
    SetHandleInformation((HANDLE)socket, HANDLE_FLAG_INHERIT, 0);
}
