/* Whether a server's certificate is good for a host. Revocation lists are not fetched. */
#ifndef IO_NET_SYSTEM_WINDOWS_CERTIFICATE_H
#define IO_NET_SYSTEM_WINDOWS_CERTIFICATE_H

#include "io/system/windows/win32.h"

#include <wincrypt.h>

enum certificate_verdict {
    CERTIFICATE_GOOD,
    CERTIFICATE_OF_STRANGER, /* Its chain leads to none of the engine's authorities. */
    CERTIFICATE_OUT_OF_DATE,
    CERTIFICATE_OF_OTHER_HOST,
    CERTIFICATE_UNUSABLE,
};

/* A NULL engine has the system's authorities. `host` is a name or an IP address. */
enum certificate_verdict certificate_judge(const CERT_CONTEXT *certificate, HCERTCHAINENGINE engine,
                                           const char *host);

#endif
