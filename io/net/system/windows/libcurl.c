/* Windows has no libcurl of its own, so it is linked in. */
#include "io/net/http/libcurl.h"

#define LINKED(name) .name = curl_##name,

const char libcurl_advice[] = "Windows' sockets or its TLS cannot be started; repair the system";

bool libcurl_bind(void)
{
    libcurl = (struct libcurl){LIBCURL_FUNCTIONS(LINKED)};
    return true;
}
