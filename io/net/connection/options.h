/* A connection's settings from the environment. */
#ifndef IO_NET_CONNECTION_OPTIONS_H
#define IO_NET_CONNECTION_OPTIONS_H

#include "io/file.h"

struct connection_options {
    struct path credentials; /* Either path is empty if the user has no such folder. */
    struct path pictures;
    bool keeps_credentials;
    bool uses_keyring;
    bool uses_event_channel;
    int64_t request_timeout_ms;
};

/* Reads the settings. A connection does so once, since a game may change its environment. */
void connection_options_read(struct connection_options *options);

#endif
