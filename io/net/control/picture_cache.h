/* Files from servers, kept on disk under their SHA-256. All of a user's games share them. */
#ifndef IO_NET_CONTROL_PICTURE_CACHE_H
#define IO_NET_CONTROL_PICTURE_CACHE_H

#include "events/util/bytes.h"

enum {
    PICTURE_CACHE_SIZE_MAX = 64 << 20
};

struct picture_cache {
    const char *folder; /* This is empty if there is no cache. */
    uint64_t room;      /* the bytes that may be added before the folder is measured again */
};

/* Returns whether the bytes have this SHA-256, which is 64 lower-case hex digits. */
bool has_sha256(struct span bytes, const char *hash);

/* Reads a file into an empty buffer, and returns whether it did. It deletes a damaged file. */
bool picture_cache_read(const struct picture_cache *cache, const char *hash, struct buffer *bytes);

/* Adds a file, and deletes the oldest to make room. A failure only costs a later download. */
void picture_cache_write(struct picture_cache *cache, const char *hash, struct span bytes);

#endif
