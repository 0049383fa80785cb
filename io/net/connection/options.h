/* What the environment decides for a line. It is read once, as a game may change it at any time. */
#ifndef IO_NET_CONNECTION_OPTIONS_H
#define IO_NET_CONNECTION_OPTIONS_H

#include "io/file.h"

struct connection_options {
    struct path credentials; /* Either folder is empty if the user has no place for it. */
    struct path pictures;
    bool keeps_credentials;
    bool uses_keyring;
    bool uses_hints;
    int64_t speedup;
    int64_t request_timeout_ms;
};

void connection_options_read(struct connection_options *options);

#endif
