/* What the system can do to keep a file's secret from whoever copies the file. */
#ifndef IO_NET_SYSTEM_SEAL_H
#define IO_NET_SYSTEM_SEAL_H

#include "events/util/bytes.h"

enum {
    SEAL_SIZE_MAX = 1024 /* what sealing adds */
};

/* For a file of sealed JSON. */
extern const char sealed_extension[];

/* Both append to `out`. The second is false for what is damaged, or was sealed by another user. */
bool seal(struct span secret, struct buffer *out);
bool unseal(struct span sealed, struct buffer *out);

#endif
