/* The two ways in which a system can protect a stored secret: a sealed file, and a keyring. */
#ifndef IO_NET_SYSTEM_SECRETS_H
#define IO_NET_SYSTEM_SECRETS_H

#include "events/util/bytes.h"

enum {
    SEAL_SIZE_MAX = 1024 /* Sealing adds at most this many bytes. */
};

/* A file of sealed JSON has this extension. */
extern const char sealed_extension[];

/* Both append to `out`. Unsealing fails for bytes that are damaged, or that another user sealed. */
bool seal(struct span secret, struct buffer *out);
bool unseal(struct span sealed, struct buffer *out);

/*
 * These append the text under `key`, if any, and replace it. NULL deletes it. They take a few
 * seconds at most and never prompt. They return false if no keyring answers, or if it is locked.
 */
bool keyring_read(const char *key, struct buffer *text);
bool keyring_write(const char *key, const char *label, const char *text);

#endif
