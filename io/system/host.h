/* What only the system can say about text. */
#ifndef IO_SYSTEM_HOST_H
#define IO_SYSTEM_HOST_H

#include <stdbool.h>

struct language_name {
    char text[32];
};

/* Such as "pt_BR". Empty where the environment alone tells the user's language. */
struct language_name host_language(void);

enum address_kind {
    ADDRESS_IPV4,
    ADDRESS_IPV6,
};

bool host_is_address(enum address_kind kind, const char *text);

#endif
