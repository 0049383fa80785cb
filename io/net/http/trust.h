/* Whose certificates are believed: the system's authorities, and those of the CA bundle too. */
#ifndef IO_NET_HTTP_TRUST_H
#define IO_NET_HTTP_TRUST_H

#include "events/bytes.h"
#include "io/net/http/libcurl.h"

struct trust {
    struct buffer certificates; /* Empty without a bundle. */
    bool has_system_folder;

    /*
     * Schannel believes either the bundle or the system. The system's cannot be copied into the
     * bundle, as Windows fetches them on demand. So a connection that one refuses tries the other.
     */
    bool has_two_sides;
    bool is_on_system_side; /* for the next connection */
};

/* `bundle` may be empty. Errors: PLAYLOG_INVALID_CONFIGURATION, PLAYLOG_NO_MEMORY. */
playlog_result trust_read(struct trust *trust, const char *bundle, playlog_error *error);
void trust_free(struct trust *trust);

/* The trust must outlive the handle. */
bool trust_apply(const struct trust *trust, CURL *handle);

#endif
