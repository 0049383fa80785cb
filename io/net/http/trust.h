/* Which authorities are trusted: the system's and the CA bundle's. Each system implements this. */
#ifndef IO_NET_HTTP_TRUST_H
#define IO_NET_HTTP_TRUST_H

#include "io/files/settings.h"
#include "io/net/http/libcurl.h"

enum {
    BUNDLE_SIZE_MAX = 16 << 20
};

struct trust;

/*
 * Makes a trust from `bundle`, which is PEM or empty and may be taken over. Free the trust whatever
 * the result. Errors: PLAYLOG_INVALID_CONFIGURATION, PLAYLOG_STORAGE, PLAYLOG_NO_MEMORY.
 */
playlog_result trust_create(const struct configuration *configuration, struct buffer *bundle,
                            struct trust **trust, playlog_error *error);
void trust_free(struct trust *trust);

struct certificate_check {
    const struct trust *trust;
    CURL *handle;
    /* Unless the first is set, trust_apply may leave out slow sources. It then sets the second. */
    bool needs_all_authorities;
    bool has_left_some_out;
    char refusal[CURL_ERROR_SIZE]; /* says why, if playlog itself has refused the certificate */
};

/* Prepares a handle for one transfer, which `check` must outlive. Errors: those of LIBCURL_SET. */
playlog_result trust_apply(struct certificate_check *check, playlog_error *error);

#endif
