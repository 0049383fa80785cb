/* Whose certificates are believed: the system's authorities, and those of the CA bundle too. */
#ifndef IO_NET_HTTP_TRUST_H
#define IO_NET_HTTP_TRUST_H

#include "io/files/settings.h"
#include "io/net/http/libcurl.h"

enum {
    BUNDLE_SIZE_MAX = 16 << 20
};

struct trust;

/* Free it whatever the result. Errors: PLAYLOG_INVALID_CONFIGURATION, PLAYLOG_STORAGE. */
playlog_result trust_read(const struct configuration *configuration, struct trust **trust,
                          playlog_error *error);

/* Accepts NULL. */
void trust_free(struct trust *trust);

/* Of one transfer's server, where that is not left to libcurl. */
struct inspection {
    const struct trust *trust;
    CURL *handle;
    char refusal[CURL_ERROR_SIZE]; /* Empty unless the certificate was refused. */
};

/* Before each transfer. The inspection and its trust must outlast that. Errors: LIBCURL_SET's. */
playlog_result trust_apply(struct inspection *inspection, playlog_error *error);

/* The system's part of trust_read. It may take over `bundle`, which is PEM or empty. */
playlog_result trust_create(const struct configuration *configuration, struct buffer *bundle,
                            struct trust **trust, playlog_error *error);

#endif
