/* Validates a server's certificate for a host. Revocation lists are not fetched. */
#ifndef IO_NET_SYSTEM_WINDOWS_CERTIFICATE_H
#define IO_NET_SYSTEM_WINDOWS_CERTIFICATE_H

#include "io/system/windows/win32.h"

#include <wincrypt.h>

enum certificate_status {
    CERTIFICATE_VALID,
    CERTIFICATE_UNKNOWN_AUTHORITY, /* Its chain leads to none of the engine's authorities. */
    CERTIFICATE_OUT_OF_DATE,
    CERTIFICATE_WRONG_HOST,
    CERTIFICATE_UNUSABLE,
};

/* Validates it for a host name or an IP address. A NULL engine has the system's authorities. */
enum certificate_status certificate_validate(const CERT_CONTEXT *certificate,
                                             HCERTCHAINENGINE engine, const char *host);

#endif
