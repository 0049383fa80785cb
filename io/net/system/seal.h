/* Sealing protects a file's secret, as far as the system can, from whoever copies the file. */
#ifndef IO_NET_SYSTEM_SEAL_H
#define IO_NET_SYSTEM_SEAL_H

#include "events/util/bytes.h"

enum {
    SEAL_SIZE_MAX = 1024 /* Sealing adds at most this many bytes. */
};

/* A file of sealed JSON has this extension. */
extern const char sealed_extension[];

/* Both append to `out`. Unsealing fails for bytes that are damaged, or that another user sealed. */
bool seal(struct span secret, struct buffer *out);
bool unseal(struct span sealed, struct buffer *out);

#endif
