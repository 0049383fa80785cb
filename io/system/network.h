/* Declares what SystemLink needs of the system's network, and ENet does not give. */
#ifndef IO_SYSTEM_NETWORK_H
#define IO_SYSTEM_NETWORK_H

#include <stdint.h>

/* Gives the IPv4 broadcast address of each network that is up, first byte highest. Counts them. */
uint32_t broadcast_addresses(uint32_t *addresses, uint32_t count_max);

/* Keeps a socket from the programs that the game starts, which would hold on to its port. */
void socket_keep_from_children(uintptr_t socket);

#endif
