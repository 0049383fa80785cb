#include "io/net/http/libcurl.h"

#include "events/util/bytes.h"
#include "io/net/system/posix/library.h"

#define IMPORT(name) {"curl_" #name, &libcurl.name},

const char libcurl_advice[] = "online play needs libcurl.so.4, which cannot be loaded, is too "
                              "old or has no TLS; install libcurl 7.85 or newer";

static bool is_usable(const curl_version_info_data *about)
{
    return about->version_num >= CURL_VERSION_BITS(7, 85, 0) &&
           (about->features & CURL_VERSION_SSL);
}

bool libcurl_bind(void)
{
    /* The last is for a game to ship. The system's come first, as they get its security fixes. */
    static const char *const files[] = {"libcurl.so.4", "libcurl-gnutls.so.4",
                                        "libplaylog-curl.so"};
    static const struct import imports[] = {LIBCURL_FUNCTIONS(IMPORT)};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (library_import(files[i], imports, COUNT_OF(imports)) &&
            is_usable(libcurl.version_info(CURLVERSION_NOW)))
            return true;
    }
    return false;
}
