/* The functions of libcurl that playlog uses. They are loaded when the first connection opens. */
#ifndef IO_NET_HTTP_LIBCURL_H
#define IO_NET_HTTP_LIBCURL_H

#include "io/error.h"

#include <curl/curl.h>
#include <stdbool.h>

#define LIBCURL_FUNCTIONS(X) \
    X(global_init)           \
    X(version_info)          \
    X(easy_init)             \
    X(easy_cleanup)          \
    X(easy_setopt)           \
    X(easy_getinfo)          \
    X(easy_strerror)         \
    X(easy_send)             \
    X(easy_recv)             \
    X(slist_append)          \
    X(slist_free_all)        \
    X(multi_init)            \
    X(multi_cleanup)         \
    X(multi_setopt)          \
    X(multi_add_handle)      \
    X(multi_remove_handle)   \
    X(multi_perform)         \
    X(multi_info_read)       \
    X(multi_poll)            \
    X(multi_wakeup)

#define LIBCURL_MEMBER(name) __typeof__(curl_##name) *name;

/* The first libcurl_load fills this in. */
extern struct libcurl {
    LIBCURL_FUNCTIONS(LIBCURL_MEMBER)
} libcurl;

/* Loads and starts libcurl, unless that is done. Errors: PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE. */
playlog_result libcurl_load(playlog_error *error);

/* Sets an option. Errors: PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE, PLAYLOG_NO_MEMORY. */
#define LIBCURL_SET(handle, option, value, error) \
    libcurl_check_option(libcurl.easy_setopt((handle), option, (value)), #option, (error))
playlog_result libcurl_check_option(CURLcode code, const char *option, playlog_error *error);

/* Each system has a function that fills in `libcurl`, and advice for the user if that fails. */
bool libcurl_bind(void);
extern const char libcurl_advice[];

/* Each system has a multi_init and a CURLOPT_OPENSOCKETFUNCTION whose sockets no child inherits. */
CURLM *libcurl_create_multi(void);
curl_socket_t libcurl_open_socket(void *unused, curlsocktype purpose,
                                  struct curl_sockaddr *address);

#endif
