/*
 * The desktop's keyring. Each call takes a few seconds at most, and none prompts: a keyring that
 * is locked counts as one that does not answer. `key` names the one text that is kept.
 */
#ifndef IO_NET_ACCOUNTS_KEYRING_H
#define IO_NET_ACCOUNTS_KEYRING_H

#include "events/util/bytes.h"

/* Appends the text, if there is one. Returns false if no keyring answers. */
bool keyring_read(const char *key, struct buffer *text);

/* Stores the text, or deletes it if `text` is NULL. Returns whether that was done. */
bool keyring_write(const char *key, const char *label, const char *text);

#endif
