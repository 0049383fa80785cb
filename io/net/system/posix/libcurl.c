#include "io/net/http/libcurl.h"

#include "events/util/bytes.h"
#include "io/system/posix/library.h"
#include "io/system/posix/pipe.h"

#include <fcntl.h>
#include <unistd.h>

#define IMPORT(name) {"curl_" #name, &libcurl.name},

const char libcurl_advice[] = "online play needs " LIBRARY_FILE(
    "curl", "4") ", which cannot be loaded, is too "
                 "old or has no TLS; install libcurl 7.85 or newer";

static bool is_usable(const curl_version_info_data *about)
{
    return about->version_num >= CURL_VERSION_BITS(7, 85, 0) &&
           (about->features & CURL_VERSION_SSL);
}

bool libcurl_bind(void)
{
    /* The last is for a game to ship. The system's come first, as they get its security fixes. */
    static const char *const files[] = {LIBRARY_FILE("curl", "4"), "libcurl-gnutls.so.4",
                                        "libplaylog-curl.so"};
    static const struct import imports[] = {LIBCURL_FUNCTIONS(IMPORT)};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (library_import(files[i], imports, COUNT_OF(imports)) &&
            is_usable(libcurl.version_info(CURLVERSION_NOW)))
            return true;
    }
    return false;
}

static bool is_unnamed_socket(int descriptor)
{
    struct sockaddr address = {0};
    socklen_t size = sizeof address;
    return getsockname(descriptor, &address, &size) == 0 && address.sa_family == AF_UNIX &&
           size == sizeof address.sa_family;
}

/*
 * An older libcurl makes an inheritable pair of sockets to wake itself, and does not say which.
 * They take the lowest free numbers, which a pair that has just been closed shows.
 */
CURLM *libcurl_create_multi(void)
{
    int pair[2];
    for (size_t i = 0; i < COUNT_OF(pair); i++)
        pair[i] = socket_create(AF_UNIX, SOCK_STREAM, 0);
    for (size_t i = 0; i < COUNT_OF(pair); i++) {
        if (pair[i] >= 0) close(pair[i]);
    }
    CURLM *multi = libcurl.multi_init();
    for (size_t i = 0; i < COUNT_OF(pair); i++) {
        if (is_unnamed_socket(pair[i])) (void)fcntl(pair[i], F_SETFD, FD_CLOEXEC);
    }
    return multi;
}

curl_socket_t libcurl_open_socket(void *unused, curlsocktype purpose, struct curl_sockaddr *address)
{
    (void)unused;
    (void)purpose;
    return socket_create(address->family, address->socktype, address->protocol);
}
