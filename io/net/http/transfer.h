/* HTTP exchanges and bare connections, under the transport's rules. All on one thread. */
#ifndef IO_NET_HTTP_TRANSFER_H
#define IO_NET_HTTP_TRANSFER_H

#include "io/files/settings.h"
#include "io/net/http/trust.h"

enum {
    WIRE_MESSAGE_MAX = 65536,
    WIRE_FILE_MAX = 16 << 20,
    SPARE_HANDLES_MAX = 8,
};

struct http {
    const struct configuration *configuration;
    int64_t request_timeout_ms;
    struct trust *trust;
    CURLM *multi;
    struct curl_slist *post_headers;
    CURL *spare[SPARE_HANDLES_MAX];
    uint32_t spare_count;
};

enum transfer_end {
    TRANSFER_PENDING,
    TRANSFER_DONE,
    TRANSFER_LOST,   /* The server may have had the request, so it is worth sending again. */
    TRANSFER_FAILED, /* It is not. */
};

/* Zero is an idle one. It must not move while it has a handle. */
struct transfer {
    CURL *handle;
    enum transfer_end end;
    CURLcode code;
    long status;
    struct buffer body;
    size_t size_max;
    bool is_too_long;
    bool is_post;
    struct curl_slist *headers;
    struct inspection inspection;
    char detail[CURL_ERROR_SIZE];
};

/* Close it whatever the result. Errors: those of connection_open. */
playlog_result http_open(struct http *http, const struct configuration *configuration,
                         int64_t request_timeout_ms, playlog_error *error);
void http_close(struct http *http);

/* Moves every transfer on. True if any has ended. */
bool http_perform(struct http *http);

/* These are false if memory ran out. `body` is not copied. */
bool transfer_post(struct http *http, struct transfer *transfer, struct span body,
                   bool on_new_connection);
bool transfer_get_file(struct http *http, struct transfer *transfer, const char *hash,
                       const char *token);
bool transfer_connect(struct http *http, struct transfer *transfer);

/* For one that is lost or has failed. */
void transfer_explain(const struct http *http, const struct transfer *transfer,
                      playlog_error *error);

/* Stops it if need be, and wipes what it received. It is then idle. */
void transfer_clear(struct http *http, struct transfer *transfer);

#endif
