/*
 * The desktop's keyring. Each call takes a few seconds at most, and none prompts: a keyring that
 * is locked counts as one that does not answer. `key` names the one text that is kept.
 */
#ifndef IO_NET_ACCOUNTS_KEYRING_H
#define IO_NET_ACCOUNTS_KEYRING_H

#include "events/util/bytes.h"

/* False if none answers. `text` stays empty if it has nothing. */
bool keyring_read(const char *key, struct buffer *text);

/* NULL deletes. False if it was not done. */
bool keyring_write(const char *key, const char *label, const char *text);

#endif
