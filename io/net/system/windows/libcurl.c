/* Windows has no libcurl of its own, so it is linked in. */
#include "io/net/http/libcurl.h"

#define LINKED(name) .name = curl_##name,

const char libcurl_advice[] = "Windows' sockets or its TLS cannot be started; repair the system";

bool libcurl_bind(void)
{
    libcurl = (struct libcurl){LIBCURL_FUNCTIONS(LINKED)};
    return true;
}

CURLM *libcurl_create_multi(void)
{
    return libcurl.multi_init();
}

curl_socket_t libcurl_open_socket(void *unused, curlsocktype purpose, struct curl_sockaddr *address)
{
    (void)unused;
    (void)purpose;
    return WSASocketW(address->family, address->socktype, address->protocol, NULL, 0,
                      WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
}
