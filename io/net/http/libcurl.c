#include "io/net/http/libcurl.h"

#include "events/bytes.h"
#include "io/net/system/library.h"
#include "io/thread.h"

#define IMPORT(name) {"curl_" #name, &libcurl.name},

struct libcurl libcurl;

static bool load(void)
{
    static const struct import imports[] = {LIBCURL_FUNCTIONS(IMPORT)};
    if (!library_import("libcurl.so.4", imports, COUNT_OF(imports)) &&
        !library_import("libcurl-gnutls.so.4", imports, COUNT_OF(imports)))
        return false;
    return libcurl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
}

playlog_result libcurl_load(playlog_error *error)
{
    static struct mutex mutex = MUTEX_INITIALIZER;
    static bool is_loaded;
    mutex_lock(&mutex);
    if (!is_loaded) is_loaded = load();
    bool is_usable = is_loaded;
    mutex_unlock(&mutex);
    if (is_usable) return PLAYLOG_OK;
    return fail(error, PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE,
                "online play needs libcurl.so.4, which cannot be loaded; install libcurl 7.85 or "
                "newer, or clear the endpoint to play offline");
}
