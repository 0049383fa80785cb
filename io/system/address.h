/* IP addresses as text, by the system's own parser. */
#ifndef IO_SYSTEM_ADDRESS_H
#define IO_SYSTEM_ADDRESS_H

#include <stdbool.h>

enum address_kind {
    ADDRESS_IPV4,
    ADDRESS_IPV6,
};

bool address_is_valid(enum address_kind kind, const char *text);

#endif
