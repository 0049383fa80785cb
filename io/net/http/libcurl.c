#include "io/net/http/libcurl.h"

#include "io/thread.h"

struct libcurl libcurl;

playlog_result libcurl_load(playlog_error *error)
{
    static struct mutex mutex = MUTEX_INITIALIZER;
    static bool is_loaded;
    mutex_lock(&mutex);
    if (!is_loaded)
        is_loaded = libcurl_bind() && libcurl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
    bool is_usable = is_loaded;
    mutex_unlock(&mutex);
    if (is_usable) return PLAYLOG_OK;
    return fail(error, PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE,
                "%s, or clear the endpoint to play offline", libcurl_advice);
}
