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

playlog_result libcurl_check_option(CURLcode code, const char *option, playlog_error *error)
{
    if (code == CURLE_OK) return PLAYLOG_OK;
    if (code == CURLE_OUT_OF_MEMORY) return fail_no_memory(error);
    const curl_version_info_data *about = libcurl.version_info(CURLVERSION_NOW);
    return fail(error, PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE,
                "libcurl %s with %s refuses %s, which online play needs: %s", about->version,
                about->ssl_version, option, libcurl.easy_strerror(code));
}
