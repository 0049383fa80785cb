/* Checks the URL of a service, which is scheme://host[:port]/cna/v1, and nothing else. */
#ifndef IO_FILES_SETTINGS_ENDPOINT_H
#define IO_FILES_SETTINGS_ENDPOINT_H

#include "events/util/bytes.h"

struct endpoint {
    struct span scheme;
    struct span host; /* an IPv6 address keeps its brackets */
};

/* Returns NULL, or what is wrong with the URL, as a phrase that follows its name. */
const char *endpoint_parse(const char *url, struct endpoint *endpoint);

/* Tells whether it uses HTTPS, or HTTP to a numeric loopback address where that is allowed. */
bool endpoint_is_secure(const struct endpoint *endpoint, bool insecure_loopback);

#endif
